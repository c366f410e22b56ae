--- Counts the frames from a hit, which is about to come, to the next.
---@param nes Nes
---@param drain integer For so many frames after a hit, the health that goes is part of it.
---@param steps string Input that keeps the player in harm's way.
---@return integer
local function protection(nes, drain, steps)
  local LONGEST_WAIT = 600
  ---@type string[]
  local inputs = {}
  for frames, buttons in steps:gmatch("(%d+):?(%S*)") do
    for _ = 1, tonumber(frames) do inputs[#inputs + 1] = buttons ~= "" and buttons or "none" end
  end
  -- The last health may go and be refilled in one frame, which only the writes show.
  local least = 255
  nes:on_write(HEALTH, function(value) least = math.min(least, value) end)
  for frame = 0, LONGEST_WAIT do
    local before = nes.ram[HEALTH]
    least = before
    nes:run(1, inputs[frame + 1])
    local after = nes.ram[HEALTH]
    local is_a_refill = before == 255 and after < 128
    local is_hit = after < before and not is_a_refill or before == 0 and after == 255 or after > before and least < before
    assert(is_hit or frame > 0, "the route no longer ends in a hit")
    if is_hit and frame > drain then return frame end
  end
  error("no second hit came")
end
