local function fails(message, action, ...)
  local has_worked, cause = pcall(action, ...)
  assert(not has_worked and cause:find(message, 1, true), cause)
end

test("hooks", function(nes)
  nes:run(10)
  local seen = {}
  local remove = nes:on_write("square_x", function(value, hit)
    seen[#seen + 1] = { value, hit.address, hit.routine, nes.ram[hit.pc], nes:frame() }
  end)
  nes:play("1 2:right")
  local inc = 0xE6
  expect_eq(seen, { { 1, 1, "tick", inc, 12 }, { 2, 1, "tick", inc, 13 } })
  remove()
  nes:run(1, "right")
  expect_eq(#seen, 2)

  local bits = {}
  nes:on_read(0x4016, function(value) bits[#bits + 1] = value & 1 end)
  nes:on_execute("tick", function() nes.ram.pad = 1 end)
  nes:run(1, "b")
  expect_eq(bits, { 0, 1, 0, 0, 0, 0, 0, 0 })
  expect_eq({ nes.ram.square_x, nes.ram.shield }, { 4, 0 })
end)

test("a hook hears the first instruction, pushes and a run of bytes", function(nes)
  local resets, pushes = 0, 0
  nes:on_execute("reset", function() resets = resets + 1 end)
  nes:run(10)
  nes:on_write(0x0100, function() pushes = pushes + 1 end, 256)
  nes:run(1)
  expect_eq(pushes, 3 + 3 * 2, "an NMI and three calls")
  nes:reset()
  expect_eq(resets, 2)
end)

test("a hook may fail, and may not run the console", function(nes)
  nes:run(10)
  local remove = nes:on_execute("nmi", function() nes:run(1) end)
  fails("a hook cannot run the console", nes.run, nes, 1)
  remove()
  nes:run(2, "right")
  expect_eq(nes.ram.square_x, 2)
end)

test("stops and jumps", function(nes)
  nes:run(10)
  nes:run_to("tick")
  expect_eq({ nes.cpu.pc, nes:frame() }, { nes:symbol("tick"), 11 })
  expect_gt(nes.ppu.scanline, 241)
  expect_eq(nes.ppu.status & 0x80, 0x80)
  nes:run_to("tick", 1, "right")
  expect_eq({ nes.ram.pad, nes:frame() }, { 1, 12 })
  nes:jump("add_x_to_a")
  nes.cpu.a, nes.cpu.x, nes.cpu.carry = 3, 4, true
  nes:run_to("beep")
  expect_eq({ nes.cpu.a, nes.cpu.zero, nes.ram.shield, nes.ram.square_x }, { 8, false, 4, 0 })
  fails("did not reach `spins` within 3 frames", nes.run_to, nes, "spins", 3)
end)

test("a call in play", function(nes)
  nes:run(10)
  local pc, x = nes.cpu.pc, nes.cpu.x
  local result = nes:call("add_x_to_a", { a = 1, x = 2 }, { keep = true })
  expect_eq({ result.a, result.cycles, nes.cpu.pc, nes.cpu.x }, { 3, 14, pc, x })
  nes:run(1, "right")
  expect_eq({ nes:frame(), nes.ram.square_x }, { 11, 1 })
end)

test("the chips", function(nes)
  nes:play("10 5:right 2")
  expect_eq({ nes.ppu.scanline, nes.ppu.control, nes.ppu.mask }, { 240, 0x80, 0x1E })
  expect_eq({ nes.palette[0], nes.palette[0x11], nes.vram[0x3F11] }, { 0x21, 0x30, 0x30 })
  expect_eq({ nes.oam[0], nes.oam[3], nes.chr[15], nes.chr[16], nes.vram[16] }, { 100, 5, 0, 255, 255 })
  expect_eq({ nes.header.mapper, nes.header.prg_size, nes.header.mirroring }, { 0, 16384, "horizontal" })
  fails("`nes.ppu` has no `scanlin`; did you mean `scanline`?", function() return nes.ppu.scanlin end)
  fails("`nes.cpu` has no `z`", function() nes.cpu.z = 1 end)
  fails("from 0 to 31, not 32", function() return nes.palette[32] end)
  expect_eq({ #nes.oam, #nes.palette, nes:read_video(0x3F10, 2) }, { 256, 32, { 0x21, 0x30 } })
  fails("one live table twice", expect_eq, nes.cpu, nes.cpu)
  fails("cannot be listed", expect_eq, { nes.ram }, { nes.ram })
  fails("cannot be listed", function() return #nes.ram end)
  fails("$22CC is the register $2004", nes.on_write, nes, 0x22CC, print)
  fails("nes.oam cannot be written", function() nes.oam[0] = 1 end)
end)

test("signed values", function(nes)
  nes.word[0x300] = 0xFFFE
  expect_eq({ nes.signed[0x300], nes.signed_word[0x300], nes.signed_word[0x301] }, { -2, -2, 255 })
end)

test("windows", function(nes)
  nes:play("10 1:b")
  local nmis = 0
  nes:on_execute("nmi", function() nmis = nmis + 1 end)
  local function has_shield() return nes.ram.shield > 0 end
  local function tick() nes:run(1) end
  expect_eq(nes:measure_window("shield", has_shield, tick), 5)
  expect_eq({ nmis, nes:frame() }, { 17, 11 })
  nes:prove_window("shield", 5, has_shield, tick)
  fails("too short", nes.prove_window, nes, "shield", 6, has_shield, tick)
  fails("reopens (refuses delay 2, accepts 3)", nes.measure_window, nes, "w", function(delay) return delay ~= 2 end)
  fails("still open at the limit of 10000 ticks", nes.measure_window, nes, "w", function() return true end)
end)

test("a probe that waits by itself gets the buttons that it asks for", function(nes)
  nes:run(10)
  expect_eq(4, nes:measure_window("walk", function(delay)
    nes:run(delay, delay % 3 == 2 and "b" or "right")
    expect_eq({ nes:frame(), nes.ram.square_x }, { 10 + delay, delay % 3 == 2 and 0 or delay })
    nes:run(1, "right")
    return delay < 4
  end))
end)

test("the checks", function()
  fails("lives: got 200 ($C8), wanted 3", expect_eq, 200, 3, "lives")
  fails('got "3", wanted 3', expect_eq, "3", 3)
  fails("got {1, 2, x = {...}}, wanted {1, 5, 6, x = {...}}\n[2]: got 2, wanted 5\n[3]: got nil, wanted 6\n.x.y: got 1, wanted 2",
    expect_eq, { 1, 2, x = { y = 1 } }, { 1, 5, 6, x = { y = 2 } })
  fails('the texts differ\nline [2]: got "b", wanted "c"', expect_eq, "a\nb\nz", "a\nc\nz")
  fails("nil for both values", expect_eq, nil, nil)
  fails("takes two values", expect_eq, 1, 1, 1)
  fails("got {1}, wanted anything else", expect_ne, { 1 }, { 1 })
  fails("got 2, wanted less than 2", expect_lt, 2, 2)
  fails("got 3, wanted at most 2", expect_le, 3, 2)
  fails("got 2, wanted more than 2", expect_gt, 2, 2)
  fails("got 1, wanted at least 2", expect_ge, 1, 2)
  fails("compares numbers", expect_lt, "1", "2")
  local ring, twin = {}, {}
  ring[1], twin[1] = ring, twin
  expect_eq(ring, twin)
  expect_ne(1, 2)
  expect_le(2, 2)
  expect_ge(2, 2)
end)
