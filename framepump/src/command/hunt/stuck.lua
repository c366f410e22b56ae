  nes:play_movie(MOVIE)
  ---@type string[]
  local changes = {}
  for index, place in ipairs({ PLACES }) do
    changes[index] = ("[%s] != %d"):format(place, nes.ram[place])
  end
  assert(nes:find_input({ reach = table.concat(changes, " or "), frames = FRAMES }))
