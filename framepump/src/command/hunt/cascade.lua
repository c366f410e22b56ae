  ---@type integer?, integer?
  local last, dropped_on
  nes:play_movie(MOVIE, function()
    if nes:frame() < BOOT then return end -- RAM may still hold noise
    local now = BYTE
    local fall = ((last or now) - now) % 256
    if fall > 0 and fall < 128 then
      assert(not dropped_on or nes:frame() - dropped_on > WITHIN, "it dropped again too soon")
      dropped_on = nes:frame()
    end
    last = now
  end)
