---@class Ledge
---@field direction string What is held on the way off it.
---@field walk integer For how many more frames that is held.
---@field patience integer A jump shows within so many frames of its press.
---@field delays integer How many to try.

--- Counts the delays after which a press still jumps. The ground has just ended.
---@param nes Nes
---@param ledge Ledge
---@return integer
local function coyote_time(nes, ledge)
  local start = nes:snapshot()
  for delay = 0, ledge.delays - 1 do
    nes:restore(start)
    local has_jumped = false
    for frame = 0, delay + ledge.patience - 1 do
      local risen = climb(nes, frame < ledge.walk and ledge.direction or "none", frame >= delay)
      has_jumped = has_jumped or risen > 0
    end
    if not has_jumped then return delay end
  end
  return ledge.delays
end
