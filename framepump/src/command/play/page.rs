//! The page's files, which are built into the command.

pub(super) struct File {
    name: &'static str,
    pub(super) text: &'static str,
}

const FIRST_PAGE: &str = "play.html";

macro_rules! files {
    ($($name:literal),* $(,)?) => {
        &[$(File {
            name: $name,
            text: include_str!(concat!("../../../page/", $name)),
        }),*]
    };
}

const FILES: &[File] = files![
    "play.html",
    "play.js",
    "player/bindings.js",
    "player/clock.js",
    "player/controls-dialog.js",
    "player/dom.js",
    "player/gamepads.js",
    "player/icon.svg",
    "player/key-names.js",
    "player/keyboard.js",
    "player/notices.js",
    "player/pads.js",
    "player/player.css",
    "player/player.js",
    "player/screen.js",
    "player/settings.js",
    "player/shell.js",
    "player/sound-worklet.js",
    "player/sound.js",
    "player/storage.js",
    "tools/landmarks.js",
    "tools/lanes.js",
    "tools/server.js",
    "tools/test-dialog.js",
    "tools/timeline.js",
    "tools/tools.css",
    "tools/tools.js",
    "tools/transport.js",
    "tools/travel.js",
    "tools/watches.js",
    "tools/writers.js",
];

pub(super) fn find(name: &str) -> Option<&'static File> {
    let name = if name.is_empty() { FIRST_PAGE } else { name };
    FILES.iter().find(|file| file.name == name)
}

impl File {
    pub(super) fn media_type(&self) -> &'static str {
        match self.name.rsplit('.').next() {
            Some("html") => "text/html",
            Some("css") => "text/css",
            Some("svg") => "image/svg+xml",
            _ => "text/javascript",
        }
    }
}
