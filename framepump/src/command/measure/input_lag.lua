--- Counts the frames from a press to the first picture that differs for it.
---@param nes Nes
---@param button string
---@return integer
local function input_lag(nes, button)
  local LONGEST_LAG = 30
  local start = nes:snapshot()

  ---@param frames integer
  ---@param held string
  ---@return string
  local function picture_after(frames, held)
    nes:restore(start)
    nes:run(frames, held)
    local colors = {}
    for pixel = 0, 256 * 240 - 1 do colors[pixel + 1] = nes:pixel(pixel % 256, pixel // 256) end
    return table.concat(colors, " ")
  end

  for lag = 0, LONGEST_LAG do
    if picture_after(lag + 1, button) ~= picture_after(lag + 1, "none") then return lag end
  end
  error("the press never changes the picture")
end
