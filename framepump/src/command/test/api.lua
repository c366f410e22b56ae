-- What a test script sees. `framepump init` copies the annotations and signatures for editors.

-- `wanted` is the name of the test that is about to run, or nil while tests are being listed.
local native, wanted = ...

-- A script may replace any global, and that must not change how it is judged.
local error, ipairs, next, pairs, rawset, select, setmetatable, tostring, type =
  error, ipairs, next, pairs, rawset, select, setmetatable, tostring, type

-- Where a window's last probe had got to with its first `nes:run`. It is set only until the next
-- probe has done something.
---@type { buttons: string?, frames: integer, snapshot: Snapshot }?
local head_start

-- Each native function returns whether it worked, and then its result or the cause.
local call = setmetatable({}, {
  __index = function(call, name)
    call[name] = function(...)
      head_start = nil
      local has_worked, result = native[name](...)
      if not has_worked then error(result, 0) end
      return result
    end
    return call[name]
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

---@param name string
---@param most integer
local function refuse_more(name, most, ...)
  for index = most + 1, select("#", ...) do
    if select(index, ...) ~= nil then
      local takes = most == 0 and "no arguments" or ("at most %d argument%s"):format(most, most == 1 and "" or "s")
      error(("%s takes %s, and was given %d"):format(name, takes, index), 0)
    end
  end
end

-- A value that runs `action` when it is closed, whether or not by an error.
---@param action fun()
local function finally(action)
  return setmetatable({}, { __close = action })
end

-- Makes a mistyped field of a table an error, and not nil.
---@generic T
---@param name string
---@param fields T
---@param optional string? A field that may be nil.
---@return T
local function strict(name, fields, optional)
  return setmetatable(fields, {
    __index = function(_, key)
      if key ~= optional then call.no_field(name, key, fields) end
    end,
  })
end

---@param count integer
---@return string
local function in_frames(count)
  return ("%d frame%s"):format(count, count == 1 and "" or "s")
end

local DEFAULT_WAIT = 600

---@type table<integer, Hook>
local hooks = {}

local is_in_a_hook = false

local function refuse_in_a_hook()
  if is_in_a_hook then error("a hook cannot run the console or restore a snapshot", 0) end
end

local end_of_hooks = finally(function() is_in_a_hook = false end)

-- Plays the input that is lined up, and calls each hook that fires. It stops early, and returns
-- true, at the watchpoint with the number `goal`.
---@param goal integer?
---@return boolean
local function go(goal)
  for hits in function() return call.go() end do
    local _ <close> = end_of_hooks
    local is_at_goal = false
    is_in_a_hook = true
    for _, hit in ipairs(hits) do
      local number = hit.number
      hit.number, is_at_goal = nil, is_at_goal or number == goal
      if hooks[number] then hooks[number](hit.value, strict("hit", hit)) end
    end
    if is_at_goal then return true end
  end
  return false
end

-- Plays the input that a native function lines up.
---@param line_up function
local function play(line_up, ...)
  refuse_in_a_hook()
  line_up(...)
  go()
end

-- The same as `go`, for a watchpoint that has no other use.
---@param goal integer
---@return boolean
local function go_to(goal)
  local _ <close> = finally(function() call.unwatch(goal) end)
  return go(goal)
end

---@param trigger "write"|"read"|"execute"
---@param place Place
---@param hook Hook
---@param count integer?
---@return fun()
local function add_hook(trigger, place, hook, count)
  expect(hook, "function", "the hook")
  local number = call.watch(trigger, place, count)
  hooks[number] = hook
  return function()
    hooks[number] = nil
    call.unwatch(number)
  end
end

--- A console.
---@class Nes
---@field ram Labels Bytes to read and write: `nes.ram.lives`, `nes.ram[0x0300]`.
---@field word Labels The same for two bytes, the low one first.
---@field signed Labels The same for a byte from -128 to 127.
---@field signed_word Labels The same for two bytes, from -32768 to 32767.
---@field cpu Cpu
---@field ppu Ppu
---@field header Header
---@field vram table<integer|string, integer> All that the PPU addresses, from 0 to 0x3FFF.
---@field chr table<integer|string, integer> The patterns that are switched in, from 0 to 0x1FFF.
---@field palette table<integer|string, integer> From 0 to 31.
---@field oam table<integer|string, integer> From 0 to 255.
local Nes = {}

--- Runs frames with buttons held. If the console is stopped inside a frame, that is the first.
---@param frames integer
---@param buttons Buttons?
---@param second_pad Buttons?
function Nes:run(frames, buttons, second_pad)
  local last = head_start
  if not last or call.is_observed() then return play(call.hold, frames, buttons, second_pad) end
  frames = call.check_wait(frames, buttons, second_pad)
  local held, done = ("%s/%s"):format(buttons, second_pad), 0
  if last.buttons == held and last.frames <= frames then
    call.restore(last.snapshot)
    done = last.frames
  end
  play(call.hold, frames - done, buttons, second_pad)
  last.buttons, last.frames, last.snapshot = held, frames, call.snapshot()
end

--- Plays steps of input, such as "30 2:start 40:right+a".
---@param steps string
function Nes:play(steps)
  play(call.steps, steps)
end

--- Powers on afresh and plays an .fm2, .mmo or .bk2 movie. The path starts from the script's folder.
---@param path string
---@param each_frame fun()? Called after every frame.
function Nes:play_movie(path, each_frame)
  if each_frame ~= nil then expect(each_frame, "function", "what follows the path") end
  refuse_in_a_hook()
  for index = 0, call.begin_movie(path) - 1 do
    play(call.movie_frame, index)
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
  local longest, waited = call.check_wait(frames or DEFAULT_WAIT, buttons, second_pad), 0
  while not condition() do
    if waited == longest then
      error(("the condition was still false after %s"):format(in_frames(waited)), 0)
    end
    play(call.hold, 1, buttons, second_pad)
    waited = waited + 1
  end
  return waited
end

--- Runs until the CPU is about to run the instruction at a place, and stops there, inside a frame.
---@param place Place
---@param frames integer? The longest wait; 600 if left out.
---@param buttons Buttons?
---@param second_pad Buttons?
function Nes:run_to(place, frames, buttons, second_pad)
  refuse_in_a_hook()
  frames = call.check_wait(frames or DEFAULT_WAIT, buttons, second_pad)
  call.hold(call.frames_to_wait(frames), buttons, second_pad)
  if not go_to(call.watch("execute", place)) then
    local name = type(place) == "string" and place or ("$%04X"):format(place)
    error(("the CPU did not reach `%s` within %s"):format(name, in_frames(frames)), 0)
  end
end

--- Makes the CPU go on from a place, with its bank switched in. Nothing runs yet.
---@param place Place
function Nes:jump(place)
  call.jump(place)
end

--- Calls `hook` after each instruction that writes to a place, or to `count` bytes from it.
---@param place Place
---@param hook Hook
---@param count integer?
---@return fun() remove
function Nes:on_write(place, hook, count)
  return add_hook("write", place, hook, count)
end

--- Calls `hook` after each instruction that reads data from a place, or from `count` bytes from it.
---@param place Place
---@param hook Hook
---@param count integer?
---@return fun() remove
function Nes:on_read(place, hook, count)
  return add_hook("read", place, hook, count)
end

--- Calls `hook` before the instruction at a place runs, or any in `count` bytes from it.
---@param place Place
---@param hook Hook
---@param count integer?
---@return fun() remove
function Nes:on_execute(place, hook, count)
  return add_hook("execute", place, hook, count)
end

--- Presses the reset button, and runs one frame.
---@param buttons Buttons?
function Nes:reset(buttons)
  play(call.restart, false, buttons)
end

--- Switches the console off and on, and runs one frame. A battery and flash memory keep their contents.
---@param buttons Buttons?
function Nes:power_cycle(buttons)
  play(call.restart, true, buttons)
end

--- Calls `action`, and measures each frame that it runs.
---@param action fun()
---@return Work
function Nes:measure_work(action)
  expect(action, "function", "what is measured")
  call.begin_work()
  local _ <close> = finally(function() call.end_work() end)
  action()
  local work = { cycles = {}, most = 0, lag_frames = {} }
  for index, frame in ipairs(call.end_work()) do
    work.cycles[index] = frame.cycles
    if frame.cycles > work.most then work.most = frame.cycles end
    if frame.is_lag then work.lag_frames[#work.lag_frames + 1] = frame.frame end
  end
  if #work.cycles == 0 then error("the function ran no frame, so there is no work to measure", 0) end
  return strict("the work", work)
end

--- What each sound channel is playing now.
---@return Channels
function Nes:channels()
  local channels = call.channels()
  for name, channel in pairs(channels) do strict(name, channel, "note") end
  return strict("nes:channels()", channels)
end

--- The frames run since power-on, with one that the console is stopped in.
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

--- A run of bytes from what the PPU addresses. The palette begins at 0x3F00.
---@param address integer
---@param count integer
---@return integer[]
function Nes:read_video(address, count)
  expect(address, "number", "the address")
  expect(count, "number", "the count")
  local bytes = {}
  for index = 1, count do bytes[index] = call.video("vram", address + index - 1) end
  return bytes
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

--- Gives the mapper a byte, as `sta` would.
---@param place Place
---@param value integer
function Nes:write_mapper(place, value)
  call.write_mapper(place, value)
end

--- The whole console at this moment.
---@return Snapshot
function Nes:snapshot()
  return call.snapshot()
end

--- Goes back to a snapshot, as often as you like.
---@param snapshot Snapshot
function Nes:restore(snapshot)
  refuse_in_a_hook()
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

--- Runs one routine to its `rts`, in its own bank. It takes no time, interrupts are off, and only
--- what it writes to RAM stays, unless `keep` is set.
---@param routine Place
---@param registers Registers? Zero and clear where left out.
---@param options CallOptions?
---@return Returned
function Nes:call(routine, registers, options)
  if not call.keeps(options) then return call.call(routine, registers) end
  refuse_in_a_hook()
  if not go_to(call.begin_call(routine, registers)) then
    error(("`%s` did not return within %d frames"):format(routine, native.LONGEST_CALL), 0)
  end
  return call.finish_call()
end

-- Tries each delay, judges the answers and returns the width. With no `size`, that is the intended one.
---@param name string
---@param size integer?
---@param is_open fun(delay: integer): any
---@param each_tick fun()?
---@return integer
local function try_window(name, size, is_open, each_tick)
  expect(name, "string", "the window's name")
  expect(is_open, "function", "the probe")
  if each_tick ~= nil then expect(each_tick, "function", "what follows the probe") end
  refuse_in_a_hook()
  local last_delay = size and call.last_delay(size) or native.LARGEST_WINDOW
  local start, first_run, answers = call.snapshot(), {}, {}
  local waited, width, scene, wrong_delay = start, size, nil, nil
  while #answers <= last_delay do
    local delay = #answers
    if each_tick and delay > 0 then
      each_tick()
      waited = call.snapshot()
    end
    head_start = not each_tick and first_run or nil
    local answer = not not is_open(delay)
    if not width and not answer then width, last_delay = delay, call.last_delay(delay) end
    if width and not scene and answer ~= (delay < width) then scene, wrong_delay = call.snapshot(), delay end
    answers[delay + 1] = answer
    call.restore(waited)
  end
  call.restore(start)
  call.judge_window(name, size, answers, scene, wrong_delay)
  return width --[[@as integer]]
end

--- Fails unless `is_open` is true for the delays 0 to `size` - 1 and for no later one.
--- The console comes back to this moment.
---@param name string
---@param size integer
---@param is_open fun(delay: integer): any Tries the window. With no `each_tick`, it must first wait `delay` ticks.
---@param each_tick fun()? Waits one tick.
function Nes:prove_window(name, size, is_open, each_tick)
  expect(size, "number", "the window's size")
  try_window(name, size, is_open, each_tick)
end

--- Returns for how many delays, from 0, `is_open` is true. Fails if the window never shuts, or opens
--- again. The console comes back to this moment.
---@param name string
---@param is_open fun(delay: integer): any Tries the window. With no `each_tick`, it must first wait `delay` ticks.
---@param each_tick fun()? Waits one tick.
---@return integer width
function Nes:measure_window(name, is_open, each_tick)
  return try_window(name, nil, is_open, each_tick)
end

--- Explores from this moment, as `framepump hunt --reach` does. The console stays as it is.
---@param goal Goal
---@return string? steps What to give `nes:play`, or nil if it found no way.
---@return string? cause
function Nes:find_input(goal)
  expect(goal, "table", "the goal")
  local found = call.find_input(goal)
  if type(found) == "string" then return found end
  return nil, ("found no input that makes `%s` hold, in %s"):format(goal.reach, in_frames(found))
end

--- Fails if the game has crashed at any time since power-on, or hangs now.
function Nes:expect_alive()
  call.expect_alive()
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
function test(name, options, body, ...)
  -- Each test loads its script again, so the others' declarations must cost next to nothing.
  if wanted and name ~= wanted then return end
  refuse_more("test", 3, name, options, body, ...)
  ---@type any
  local action = body or options
  expect(action, "function", "a test's body")
  call.declare(name, body and options, function(nes)
    if action(nes) == false then error("the test returned false", 0) end
  end)
end

local function unlisted()
  error("a memory cannot be listed or compared whole: take bytes from it with nes:read or nes:read_video", 0)
end

---@param size integer
---@param is_signed boolean
---@return Labels
local function memory(size, is_signed)
  return setmetatable({}, {
    __index = function(_, place) return call.peek(place, size, is_signed) end,
    __newindex = function(_, place, value) call.poke(place, size, value) end,
    __len = unlisted,
    __pairs = unlisted,
  })
end

---@param name string
---@return fun()
local function read_only(name)
  return function() error(("nes.%s cannot be written"):format(name), 0) end
end

---@param name string
---@return table<integer|string, integer>
local function video(name)
  return setmetatable({}, {
    __index = function(_, index) return call.video(name, index) end,
    __newindex = read_only(name),
    __len = function() return call.video_size(name) end,
    __pairs = unlisted,
  })
end

-- The fields that the native function `name` gives now. A mistyped one is an error, and not nil.
---@param name string
---@param set fun(key: string, value: any)?
---@return any
local function chip(name, set)
  local function get(_, key)
    local fields = call[name]()
    if fields[key] == nil then call.no_field("nes." .. name, key, fields) end
    return fields[key]
  end
  return setmetatable({}, {
    __index = get,
    __newindex = set and function(_, key, value)
      get(_, key)
      set(key, value)
    end or read_only(name),
    __pairs = function() return next, call[name]() end,
  })
end

local nes = {
  ram = memory(1, false),
  word = memory(2, false),
  signed = memory(1, true),
  signed_word = memory(2, true),
  cpu = chip("cpu", call.set_cpu),
  ppu = chip("ppu"),
  header = chip("header"),
  vram = video("vram"),
  chr = video("chr"),
  palette = video("palette"),
  oam = video("oam"),
}
for name, method in pairs(Nes) do
  local full_name, most = "nes:" .. name, call.parameters(method) - 1
  nes[name] = function(self, ...)
    if self ~= nes then error(("write nes:%s(...), with a colon"):format(name), 0) end
    refuse_more(full_name, most, ...)
    return method(self, ...)
  end
end
setmetatable(nes, {
  __index = function(_, name) call.no_field("nes", name, nes) end,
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
  if modules[name] == nil then
    modules[name] = call.module(name)(name) or true
    call.has_loaded(name)
  end
  return modules[name]
end
print = function(...)
  local words = table.pack(...)
  for index = 1, words.n do words[index] = tostring(words[index]) end
  call.print(table.concat(words, "\t"))
end

return nes, function() wanted = nil end
