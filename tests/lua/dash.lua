-- Dash through the `framepump` command, as any other game would be tested.

test("one touch costs one health", function(nes)
  nes:run(10)
  nes:run(2, "start")
  nes:wait_until(function() return nes.ram.health == 5 end, 600)
  nes:run(45)
  assert(nes.ram.health == 5)
end)

test("the title offers both modes", function(nes)
  local font = {}
  for index, tile in ipairs(nes:read("glyph_tiles", 64)) do
    font[tile] = font[tile] or string.char(31 + index)
  end
  nes:run(60)
  nes:expect_text("NORMAL", font)
  nes:expect_text("ARCADE", font)
end)

test("the windows are of a fair size", function(nes)
  nes:audit({ coyote = "COYOTE_TICKS", protection = "PROTECT_TICKS" })
end)
