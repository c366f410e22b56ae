-- The types of the Lua API. `framepump init` copies them for editors.

--- Buttons joined by `+`, such as "right+a": a, b, select, start, up, down, left, right.
--- "p2.a" is A on the second pad.
---@alias Buttons string

--- A label, a label with an offset such as "enemy_x+2", or an address.
---@alias Place string|integer

--- The characters that tiles show, from a first tile on: `{ [0x00] = "0123456789ABCDEF" }`.
---@alias Font table<integer, string>

---@class Snapshot

---@class Sprite
---@field index integer From 0 to 63.
---@field x integer
---@field y integer As OAM has it: the line above the top edge.
---@field tile integer
---@field attributes integer

---@class Registers
---@field a integer?
---@field x integer?
---@field y integer?
---@field carry boolean?

---@class Returned
---@field a integer
---@field x integer
---@field y integer
---@field carry boolean
---@field cycles integer With the `rts`, and without a `jsr`.

--- The names of the constants that hold each size.
---@class Graces
---@field coyote string?
---@field jump_buffer string?
---@field corner_nudge string?
---@field protection string?
---@field knockback string?
---@field hit_stop string?

---@class TestOptions
---@field region ("ntsc"|"pal"|"dendy")?
---@field seed integer? Fills RAM with noise at power-on.
---@field battery_seed integer? Fills the RAM that has a battery with noise.
---@field save string? A saved game to start with. The path starts from the script's folder.
---@field timeout number? In seconds of CPU time.

---@class Goal
---@field reach string A condition, such as "level == 1".
---@field toward Place? A byte or an expression that grows on the way.
---@field frames integer? How many to try; 500,000 if left out.
---@field seed integer? The test's own if left out.
---@field one_pad boolean? Leaves the second pad alone.
---@field no_opposites boolean? Never presses Left with Right, or Up with Down.

---@class CallOptions
---@field keep boolean? Runs the routine in play, so that time passes and all that it does stays.

--- What made a hook fire.
---@class Hit
---@field address integer
---@field value integer The byte that was written or read, or the opcode.
---@field pc integer The instruction's address.
---@field routine string The `.proc` around the instruction, or else the nearest label.

---@alias Hook fun(value: integer, hit: Hit)

--- The registers and the flags, to read and to write.
---@class Cpu
---@field pc integer
---@field a integer
---@field x integer
---@field y integer
---@field sp integer
---@field status integer All the flags, as an interrupt pushes them.
---@field carry boolean
---@field zero boolean
---@field irq_masked boolean
---@field decimal boolean
---@field overflow boolean
---@field negative boolean

---@class Ppu
---@field scanline integer From 0 at the top of the picture.
---@field dot integer From 0 to 340.
---@field control integer What was last written to $2000.
---@field mask integer What was last written to $2001.
---@field status integer The three flags of $2002.
---@field address integer Where $2007 reads and writes.
---@field scroll_x integer From 0 to 511, with the choice of nametable.
---@field scroll_y integer From 0, with 240 added for the lower nametables.

---@class Header
---@field mapper integer
---@field submapper integer
---@field prg_size integer In bytes.
---@field chr_size integer In bytes of ROM. It is 0 on a board with CHR RAM.
---@field mirroring "horizontal"|"vertical"|"four-screen"
---@field region "ntsc"|"pal"|"dendy"
---@field has_battery boolean
---@field is_nes_2 boolean

---@class Channel
---@field is_playing boolean
---@field volume integer From 0 to 15.
---@field hertz number For the noise it is shifts a second, and for the DMC bits.
---@field note string? The nearest one, such as "A4" or "C#3", while a pulse or the triangle plays.

---@class Channels
---@field pulse1 Channel
---@field pulse2 Channel
---@field triangle Channel
---@field noise Channel
---@field dmc Channel

---@class Work
---@field cycles integer[] Each frame's, without the loops in which the game waits.
---@field most integer The largest of those.
---@field lag_frames integer[] The frames that ended with the screen on and the game still at work.
