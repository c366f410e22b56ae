//! Notices that a build has written some files, once it has finished with them.

use std::{
    fs,
    path::PathBuf,
    time::{Duration, Instant, SystemTime},
};

const BETWEEN_LOOKS: Duration = Duration::from_millis(150);

/// A file's time and size, if it is there.
type Stamp = Option<(SystemTime, u64)>;

pub(super) struct Lookout {
    paths: Vec<PathBuf>,
    /// As they were when they were last read.
    read: Vec<Stamp>,
    last_seen: Vec<Stamp>,
    last_look: Instant,
}

impl Lookout {
    /// Make it before the files are read, so that no change falls between.
    pub(super) fn new(paths: impl IntoIterator<Item = PathBuf>) -> Self {
        let mut lookout = Self {
            paths: Vec::new(),
            read: Vec::new(),
            last_seen: Vec::new(),
            last_look: Instant::now(),
        };
        lookout.add(paths);
        lookout
    }

    pub(super) fn add(&mut self, paths: impl IntoIterator<Item = PathBuf>) {
        for path in paths {
            if !self.paths.contains(&path) {
                self.read.push(stamp(&path));
                self.paths.push(path);
            }
        }
    }

    /// Whether they have changed, and then stayed the same between two looks. It says so once.
    pub(super) fn has_news(&mut self) -> bool {
        if self.last_look.elapsed() < BETWEEN_LOOKS {
            return false;
        }
        self.last_look = Instant::now();
        let now = Vec::from_iter(self.paths.iter().map(stamp));
        let is_news = now != self.read && now == self.last_seen;
        if is_news {
            self.read.clone_from(&now);
        }
        self.last_seen = now;
        is_news
    }
}

fn stamp(path: &PathBuf) -> Stamp {
    let facts = fs::metadata(path).ok()?;
    Some((facts.modified().ok()?, facts.len()))
}
