//! Notices that a build has written some files, once it has finished with them.

use std::{
    fs,
    path::PathBuf,
    time::{Duration, Instant, SystemTime},
};

const BETWEEN_LOOKS: Duration = Duration::from_millis(150);

/// The time and the size of each file that is there.
type Stamps = Vec<(PathBuf, SystemTime, u64)>;

pub(super) struct Lookout {
    /// As they were when they were last read.
    read: Stamps,
    last_seen: Stamps,
    last_look: Instant,
}

impl Lookout {
    /// Make it before the files are read, so that no change falls between.
    pub(super) fn new(paths: impl IntoIterator<Item = PathBuf>) -> Self {
        let read = stamps(paths);
        Self {
            last_seen: read.clone(),
            read,
            last_look: Instant::now(),
        }
    }

    /// Whether they have changed, and then stayed the same between two looks. It says so once.
    pub(super) fn has_news<Paths: IntoIterator<Item = PathBuf>>(
        &mut self,
        paths: impl FnOnce() -> Paths,
    ) -> bool {
        if self.last_look.elapsed() < BETWEEN_LOOKS {
            return false;
        }
        self.last_look = Instant::now();
        let now = stamps(paths());
        let is_news = now != self.read && now == self.last_seen;
        if is_news {
            self.read.clone_from(&now);
        }
        self.last_seen = now;
        is_news
    }
}

fn stamps(paths: impl IntoIterator<Item = PathBuf>) -> Stamps {
    let stamp = |path: PathBuf| {
        let facts = fs::metadata(&path).ok()?;
        Some((path, facts.modified().ok()?, facts.len()))
    };
    paths.into_iter().filter_map(stamp).collect()
}
