-- What a test script sees. `framepump init` copies the annotations and signatures for editors.

local native = ...

-- Each native function returns whether it worked, and then its result or the cause.
local call = setmetatable({}, {
  __index = function(_, name)
    return function(...)
      local has_worked, result = native[name](...)
      if not has_worked then error(result, 0) end
      return result
    end
  end,
})

---@param value any
---@param kind type
---@param what string
local function expect(value, kind, what)
  if type(value) ~= kind then
    error(("%s must be a %s, not %s"):format(what, kind, type(value)), 0)
  end
end

local DEFAULT_WAIT = 600

--- Buttons joined by `+`, such as "right+a": a, b, select, start, up, down, left, right.
---@alias Buttons string

--- A label, a label with an offset such as "enemy_x+2", or an address.
---@alias Place string|integer

--- The characters that tiles show, from a first tile on: `{ [0x00] = "0123456789ABCDEF" }`.
---@alias Font table<integer, string>

---@class Snapshot

---@class Sprite
---@field index integer From 0 to 63.
---@field x integer
---@field y integer As OAM has it: the line above the top edge.
---@field tile integer
---@field attributes integer

---@class Registers
---@field a integer?
---@field x integer?
---@field y integer?
---@field carry boolean?

---@class Returned
---@field a integer
---@field x integer
---@field y integer
---@field carry boolean
---@field cycles integer With the `rts`, and without a `jsr`.

--- The names of the constants that hold each size.
---@class Graces
---@field coyote string?
---@field jump_buffer string?
---@field corner_nudge string?
---@field protection string?
---@field knockback string?
---@field hit_stop string?

---@class TestOptions
---@field region ("ntsc"|"pal"|"dendy")?
---@field seed integer? Fills RAM with noise at power-on.
---@field timeout number? In seconds.

--- A console.
---@class Nes
---@field ram Labels Bytes to read and write: `nes.ram.lives`, `nes.ram[0x0300]`.
---@field word Labels The same for two bytes, the low one first.
local Nes = {}

--- Runs frames with buttons held.
---@param frames integer
---@param buttons Buttons?
---@param second_pad Buttons?
function Nes:run(frames, buttons, second_pad)
  call.run(frames, buttons, second_pad)
end

--- Plays steps of input, such as "30 2:start 40:right+a".
---@param steps string
function Nes:play(steps)
  call.play(steps)
end

--- Powers on afresh and plays an .fm2 movie, whose path starts from the script's folder.
---@param path string
---@param each_frame fun()? Called after every frame.
function Nes:play_movie(path, each_frame)
  if each_frame ~= nil then expect(each_frame, "function", "what follows the path") end
  for index = 0, call.begin_movie(path) - 1 do
    call.play_movie_frame(index)
    if each_frame then each_frame() end
  end
end

--- Runs frames until `condition` holds, and fails if it never does.
---@param condition fun(): any
---@param frames integer? The longest wait; 600 if left out.
---@param buttons Buttons?
---@param second_pad Buttons?
---@return integer waited
function Nes:wait_until(condition, frames, buttons, second_pad)
  expect(condition, "function", "the condition")
  local longest, waited = call.frames(frames or DEFAULT_WAIT), 0
  while not condition() do
    if waited == longest then
      error(("the condition was still false after %d frames"):format(waited), 0)
    end
    call.run(1, buttons, second_pad)
    waited = waited + 1
  end
  return waited
end

--- Presses the reset button, and runs one frame.
function Nes:reset()
  call.reset()
end

--- The frames run since power-on.
---@return integer
function Nes:frame()
  return call.frame()
end

---@return "ntsc"|"pal"|"dendy"
function Nes:region()
  return call.region()
end

--- The address of a label, or the value of a constant.
---@param name string
---@return integer
function Nes:symbol(name)
  return call.symbol(name)
end

--- A run of bytes from RAM or ROM.
---@param place Place
---@param count integer
---@return integer[]
function Nes:read(place, count)
  return call.read(place, count)
end

--- Writes a run of bytes to RAM.
---@param place Place
---@param bytes integer[]
function Nes:write(place, bytes)
  expect(bytes, "table", "the bytes")
  for key in pairs(bytes) do
    if math.type(key) ~= "integer" or key < 1 or key > #bytes then
      error(("the bytes must be an array from index 1, which has no [%s]"):format(key), 0)
    end
  end
  call.write(place, bytes)
end

--- The whole console at this moment.
---@return Snapshot
function Nes:snapshot()
  return call.snapshot()
end

--- Goes back to a snapshot, as often as you like.
---@param snapshot Snapshot
function Nes:restore(snapshot)
  call.restore(snapshot)
end

--- The sprites of the last picture, without those that lie below the screen.
---@return Sprite[]
function Nes:sprites()
  return call.sprites()
end

--- The background tiles of the last picture, as `tiles[row][column]`, both from 1.
--- A row is empty where the background was off.
---@return integer[][]
function Nes:tiles()
  return call.tiles()
end

--- The background as 30 lines of text. With no font, a tile's number is its ASCII code.
---@param font Font?
---@return string
function Nes:text(font)
  return call.text(font)
end

--- Fails, and shows the screen's text, unless it holds `wanted`.
---@param wanted string
---@param font Font?
function Nes:expect_text(wanted, font)
  expect(wanted, "string", "the text")
  local text = call.text(font)
  if not text:find(wanted, 1, true) then
    local lines = text:gsub("\n+", "\n"):gsub("[^\n]+", "| %0"):match("^%s*(.-)%s*$")
    error(("%q is not on the screen, which reads:\n%s"):format(wanted, lines), 0)
  end
end

--- The NES colour, 0x00 to 0x3F, of a pixel.
---@param x integer From 0 to 255.
---@param y integer From 0 to 239.
---@return integer
function Nes:pixel(x, y)
  return call.pixel(x, y)
end

--- Writes the picture to NAME.png in the output folder.
---@param name string
function Nes:screenshot(name)
  call.screenshot(name)
end

--- Fails unless the picture is pictures/NAME.png beside the script. `--accept` writes that file.
---@param name string
function Nes:expect_picture(name)
  call.expect_picture(name)
end

--- Runs one routine to its `rts`, with interrupts off. What it writes to RAM stays.
---@param routine Place
---@param registers Registers? Zero and clear where left out.
---@return Returned
function Nes:call(routine, registers)
  return call.call(routine, registers)
end

--- Fails unless `is_open` is true for the delays 0 to `size` - 1 and for no later one.
--- Each try starts from this moment, and the console comes back to it.
---@param name string
---@param size integer
---@param is_open fun(delay: integer): any
function Nes:prove_window(name, size, is_open)
  expect(name, "string", "the window's name")
  expect(is_open, "function", "the probe")
  local start, answers = call.snapshot(), {}
  for delay = 0, call.last_delay(size) do
    answers[delay + 1] = not not is_open(delay)
    call.restore(start)
  end
  call.judge_window(name, size, answers)
end

--- Fails unless each constant is a fair size for its kind of forgiveness.
---@param graces Graces
---@param ticks_per_second number? The region's frame rate if left out.
function Nes:audit(graces, ticks_per_second)
  call.audit(graces, ticks_per_second)
end

--- Declares a test, which runs on a console of its own from power-on.
---@param name string
---@param options TestOptions
---@param body fun(nes: Nes)
---@overload fun(name: string, body: fun(nes: Nes))
function test(name, options, body)
  if body == nil then options, body = nil, options end
  expect(body, "function", "a test's body")
  call.declare(name, options, function(nes)
    if body(nes) == false then error("the test returned false", 0) end
  end)
end

---@param size integer
---@return Labels
local function memory(size)
  return setmetatable({}, {
    __index = function(_, place) return call.peek(place, size) end,
    __newindex = function(_, place, value) call.poke(place, size, value) end,
  })
end

local nes = { ram = memory(1), word = memory(2) }
for name, method in pairs(Nes) do
  nes[name] = function(self, ...)
    if self ~= nes then error(("write nes:%s(...), with a colon"):format(name), 0) end
    return method(self, ...)
  end
end
setmetatable(nes, {
  __index = function(_, name) call.no_field(name, nes) end,
  __newindex = function(_, name, value)
    if type(value) ~= "function" then error(("to change RAM, write nes.ram.%s"):format(name), 0) end
    rawset(nes, name, value)
  end,
})

-- Nothing that opens a file stays, and nothing that loads bytecode, which Lua does not check.
local load_any, modules = load, {}
dofile, loadfile, string.dump = nil, nil, nil
load = function(chunk, name, _, ...) return load_any(chunk, name, "t", ...) end
require = function(name)
  if modules[name] == nil then modules[name] = call.module(name)(name) or true end
  return modules[name]
end
print = function(...)
  local words = table.pack(...)
  for index = 1, words.n do words[index] = tostring(words[index]) end
  call.print(table.concat(words, "\t"))
end

return nes
