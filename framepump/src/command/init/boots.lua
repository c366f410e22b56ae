--- The colours of a grid of pixels, one character each.
---@param nes Nes
---@return string
local function colors(nes)
  local seen = {}
  for y = 0, 239, 3 do
    for x = 0, 255, 3 do seen[#seen + 1] = string.char(nes:pixel(x, y)) end
  end
  return table.concat(seen)
end

test("draws something after power-on", function(nes)
  nes:run(BOOT)
  local screen = colors(nes)
  assert(screen ~= screen:sub(1, 1):rep(#screen), "the screen is blank")
end)
