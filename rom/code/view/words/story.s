; The words of the opening and of the credits, two lines to a page.

STORY_WIDTH = 24

.bss
story_shown: .res 1               ; `story_page`, as it was last drawn

.rodata

credits_page:
  line_at ROOMS_COLUMN, 16
  field field_lock
opening_page:
  line_at (32 - STORY_WIDTH) / 2, 9
  pick story_page, first_lines, STORY_WIDTH
  line_at (32 - STORY_WIDTH) / 2, 11
  pick story_page, second_lines, STORY_WIDTH
  .byte TEXT_END

first_lines:
  centered STORY_WIDTH, "A FOX WAKES IN THE DARK"
  centered STORY_WIDTH, "IT HAS HEARD THAT THERE"
  centered STORY_WIDTH, "THE WAY IS UP."
  centered STORY_WIDTH, "THE STORM IS OVER"
  centered STORY_WIDTH, "CODE - ART - MUSIC"
  centered STORY_WIDTH, "BUILT WITH DASH-ASM"
  centered STORY_WIDTH, "AND PLAYED BY"
  centered STORY_WIDTH, "THE SKY IS CLEAR"
second_lines:
  centered STORY_WIDTH, "AT THE FOOT OF A KEEP."
  centered STORY_WIDTH, "IS A SKY PAST THE STORM."
  centered STORY_WIDTH, "BEST BE QUICK."
  centered STORY_WIDTH, "BUT THE SUN GROWS DIM."
  centered STORY_WIDTH, "THE DASH PROJECT"
  centered STORY_WIDTH, "TESTED WITH FRAMEPUMP"
  centered STORY_WIDTH, "YOU"
  centered STORY_WIDTH, "AND A FOX CAN REST."
.assert * - first_lines = 2 * (OPENING_PAGES + CREDITS_PAGES) * STORY_WIDTH, error, "two lines for each page"
