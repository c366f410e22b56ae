---@param nes Nes
---@return integer
local function y(nes)
  return nes.ram[Y] + (Y_HIGH and 256 * nes.ram[Y_HIGH] or 0)
end

--- Runs a frame, and returns how many pixels the player rose in it.
---@param nes Nes
---@param direction string
---@param is_jump_down boolean
---@return integer
local function climb(nes, direction, is_jump_down)
  local before, range = y(nes), Y_HIGH and 65536 or 256
  local with_jump = direction == "none" and JUMP or direction .. "+" .. JUMP
  nes:run(1, is_jump_down and with_jump or direction)
  local change = (y(nes) - before + range // 2) % range - range // 2 -- Y may wrap
  local pixels = (before + change) // Y_PER_PIXEL - before // Y_PER_PIXEL
  return Y_GROWS_UPWARD and pixels or -pixels
end
