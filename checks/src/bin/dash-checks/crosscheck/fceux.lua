-- Saves RAM after every frame of the movie, and leaves.
local file

-- An error that reached FCEUX would leave it running.
local function or_leave(action)
  local ok, cause = pcall(action)
  if not ok then
    io.stderr:write(tostring(cause), "\n")
    os.exit(1)
  end
end

or_leave(function()
  assert(movie.active(), "FCEUX is not playing the movie")
  assert(movie.framecount() == 0, "the movie began before this script")
  file = assert(io.open(os.getenv("DASH_RAM_FILE"), "wb"))
  emu.speedmode("maximum")
end)

while movie.framecount() < movie.length() do
  emu.frameadvance()
  or_leave(function()
    assert(file:write(memory.readbyterange(0, 0x800)))
  end)
end
file:close()
-- Not os.exit, which can crash FCEUX's other thread.
emu.exit()
