  ---@type boolean
  local has_been_false = IS_ARMED
  nes:play_movie(MOVIE, function()
    if nes:frame() < BOOT then return end -- RAM may still hold noise
    local holds = CONDITION
    assert(not (holds and has_been_false), "the condition holds")
    has_been_false = has_been_false or not holds
  end)
