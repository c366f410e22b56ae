---@class Landing
---@field direction string What is held throughout.
---@field on_time integer The first frame on which a press jumps with no wait.
---@field frames integer A jump shows before this frame.
---@field is_held boolean Whether the button stays down.

--- Presses earlier and earlier, and counts the frames that a press can wait. The player is in the air.
---@param nes Nes
---@param landing Landing
---@return integer
local function jump_buffer(nes, landing)
  local start = nes:snapshot()
  -- A landing may sink into the ground and be pushed out, which is no jump.
  ---@type integer[]
  local with_no_press = {}
  for frame = 0, landing.frames - 1 do with_no_press[frame] = climb(nes, landing.direction, false) end

  ---@param press integer
  ---@return integer? frames From the press until the player rises, having fallen.
  local function wait(press)
    nes:restore(start)
    local has_fallen = false
    for frame = 0, landing.frames - 1 do
      local risen = climb(nes, landing.direction, frame == press or landing.is_held and frame > press)
      if has_fallen and risen > math.max(0, with_no_press[frame]) then return frame - press end
      has_fallen = has_fallen or risen < 0
    end
  end

  local shortest = assert(wait(landing.on_time), "a press at the landing does not jump")
  local longest = shortest
  for press = landing.on_time - 1, 0, -1 do
    local frames = wait(press)
    if not frames then break end
    longest = math.max(longest, frames)
  end
  return longest - shortest + 1
end
