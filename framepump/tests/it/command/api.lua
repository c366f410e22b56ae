local seen = 0

test("input", function(nes)
  nes:run(10)
  nes:run(3, "right+a")
  assert(nes.ram.square_x == 3 and nes.ram.pad == 0x81 and nes:frame() == 13)
  nes:play("1 2:right")
  assert(nes:wait_until(function() return nes.ram.square_x == 9 end, 4, "right") == 4)
end)

test("memory", function(nes)
  nes:run(10)
  nes.ram.square_x = -1
  assert(nes.ram[1] == 255 and nes.ram["pad+1"] == 255 and nes.ram["$0801"] == 255)
  nes.word[0x300] = 0x1234
  nes:write(0x302, { 7, 8 })
  assert(table.concat(nes:read(0x300, 4), " ") == "52 18 7 8")
  assert(nes.word.table == 0x1234 and nes:symbol("BELOW_ZERO") == -3)
end)

test("snapshots and reset", function(nes)
  nes:run(10)
  local start = nes:snapshot()
  for _ = 1, 300 do nes:snapshot() end
  nes:run(5, "right")
  nes:restore(start)
  assert(nes.ram.square_x == 0 and nes:frame() == 10)
  nes.ram.untouched = 77
  nes:run(5, "right")
  nes:reset()
  assert(nes.ram.square_x == 0 and nes.ram.untouched == 77)
end)

test("pictures", function(nes)
  nes:play("10 20:right 2")
  local sprites = nes:sprites()
  assert(#sprites == 1 and sprites[1].x == 20 and sprites[1].y == 100 and sprites[1].index == 0)
  assert(nes:pixel(20, 101) == 0x30 and nes:pixel(19, 101) == 0x21)
  nes:screenshot("a square")
end)

test("a routine", function(nes)
  nes:run(10)
  local result = nes:call("add_x_to_a", { a = 200, x = 100, carry = true })
  assert(result.a == 45 and result.carry and result.y == 1 and result.cycles == 3 + 3 + 2 + 6)
  assert(nes.ram.shield == 100)
end)

test("a window", function(nes)
  nes:play("10 1:b")
  nes:prove_window("shield", nes:symbol("SHIELD_FRAMES"), function(delay)
    nes:run(delay)
    return nes.ram.shield > 0
  end)
  assert(nes:frame() == 11)
  nes:audit({ coyote = "SHIELD_FRAMES", hit_stop = "SHIELD_FRAMES" })
end)

test("a movie and a module", function(nes)
  local calls = 0
  nes:run(3)
  nes:play_movie("walk.fm2", function() calls = calls + 1 end)
  assert(calls == 17 and nes:frame() == 17 and nes.ram.square_x == 7)
  assert(require("lib.helper").answer == 42)
end)

for _, region in ipairs({ "pal", "dendy" }) do
  test("a console of its own: " .. region, { region = region, seed = 1 }, function(nes)
    seen = seen + 1
    assert(seen == 1 and nes:frame() == 0 and nes:region() == region)
    assert(nes.word[0x700] ~= 0)
  end)
end
