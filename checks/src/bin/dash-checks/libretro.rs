//! A libretro front end that shows no picture and plays no sound: input in, RAM out.

use std::{
    ffi::{CStr, CString, c_char, c_uint, c_void},
    path::{Path, PathBuf},
    ptr,
    sync::{
        Mutex, MutexGuard, PoisonError,
        atomic::{AtomicU8, Ordering},
    },
};

use anyhow::{Context, Result, ensure};
use framepump::{Buttons, RAM_SIZE, Region, Rom};

use libloading::Library;
use xtask::{output, programs::find_libretro_core};

const API_VERSION: c_uint = 1;
const DEVICE_JOYPAD: c_uint = 1;
const MEMORY_SYSTEM_RAM: c_uint = 2;
const GET_SYSTEM_DIRECTORY: c_uint = 9;
const SET_PIXEL_FORMAT: c_uint = 10;
const GET_VARIABLE: c_uint = 15;
const GET_SAVE_DIRECTORY: c_uint = 31;
/// The upper bit marks it as experimental.
const GET_AUDIO_VIDEO_ENABLE: c_uint = 47 | 0x10000;
/// An answer to that: no picture, no sound, and no need ever to mix any.
const NEITHER_PICTURE_NOR_SOUND: c_uint = 8;

/// By libretro's button number. Number 1 is a button that the NES lacks.
const JOYPAD: [Buttons; 9] = [
    Buttons::B,
    Buttons::NONE,
    Buttons::SELECT,
    Buttons::START,
    Buttons::UP,
    Buttons::DOWN,
    Buttons::LEFT,
    Buttons::RIGHT,
    Buttons::A,
];

// libretro's callbacks carry no context and a core's state is global, so a process runs one core
// at a time, and the callbacks read statics.
static TURN: Mutex<()> = Mutex::new(());
static SETTINGS: Mutex<Option<Settings>> = Mutex::new(None);
static PAD: AtomicU8 = AtomicU8::new(0);

/// A core option's key and value.
pub(crate) type CoreOption = (&'static CStr, &'static CStr);

/// A core with a ROM loaded. Starting another waits until this one is dropped.
pub(crate) struct Core {
    run: unsafe extern "C" fn(),
    unload_game: unsafe extern "C" fn(),
    deinit: unsafe extern "C" fn(),
    ram: *const [u8; RAM_SIZE],
    is_loaded: bool,
    /// A core may keep pointers into the ROM's bytes and path.
    game: (Vec<u8>, CString),
    library: Library,
    _turn: MutexGuard<'static, ()>,
}

struct Settings {
    folder: CString,
    options: Vec<CoreOption>,
    is_blind: bool,
}

#[repr(C)]
struct GameInfo {
    path: *const c_char,
    data: *const c_void,
    size: usize,
    meta: *const c_char,
}

#[repr(C)]
struct Variable {
    key: *const c_char,
    value: *const c_char,
}

impl Core {
    /// Powers on with a copy of the ROM in `folder`. Only Nestopia heeds the region.
    pub(crate) fn for_region(
        library: &Path,
        folder: &Path,
        rom: &Rom,
        region: Region,
    ) -> Result<Self> {
        let path = folder.join("libretro.nes");
        output::write(&path, rom.bytes())?;
        let system = match region {
            Region::Ntsc => c"ntsc",
            Region::Pal => c"pal",
            Region::Dendy => c"dendy",
        };
        Self::start(library, &path, &[(c"nestopia_favored_system", system)])
    }

    /// The core looks for its own files, and saves them, in the ROM's folder.
    fn start(library: &Path, rom: &Path, options: &[CoreOption]) -> Result<Self> {
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let bytes = std::fs::read(rom).with_context(|| format!("cannot read {}", rom.display()))?;
        let c_path = |path: &Path| CString::new(path.as_os_str().as_encoded_bytes());
        let folder = c_path(rom.parent().unwrap_or(rom))?;
        *settings() = Some(Settings {
            folder,
            options: options.to_vec(),
            is_blind: false,
        });
        let game = (bytes, c_path(rom)?);

        let context = || format!("cannot run {} as a libretro core", library.display());
        // SAFETY: the user chose this library as a libretro core, so its functions have the
        // signatures of libretro.h, and `turn` makes this the only core in use.
        unsafe {
            // A bare file name would be looked for among the system's libraries.
            let library = Library::new(std::path::absolute(library)?).with_context(context)?;
            let mut core = Self::initialize(library, game, turn).with_context(context)?;
            core.load_game().with_context(context)?;
            Ok(core)
        }
    }

    /// Tells the core that it need make no picture or sound. Not every core asks.
    pub(crate) fn blind(self) -> Self {
        settings()
            .iter_mut()
            .for_each(|settings| settings.is_blind = true);
        self
    }

    /// Runs one frame.
    pub(crate) fn step(&mut self, buttons: Buttons) {
        PAD.store(buttons.bits(), Ordering::Relaxed);
        // SAFETY: a game is loaded, and `&mut self` means that nothing borrows its RAM.
        unsafe { (self.run)() }
    }

    pub(crate) fn ram(&self) -> &[u8; RAM_SIZE] {
        // SAFETY: checked at load, valid until the game is unloaded, and changed only by `step`.
        unsafe { &*self.ram }
    }

    unsafe fn initialize(
        library: Library,
        game: (Vec<u8>, CString),
        turn: MutexGuard<'static, ()>,
    ) -> Result<Self> {
        // SAFETY: as in `start`. Each setter takes one function pointer.
        unsafe {
            let version =
                function::<unsafe extern "C" fn() -> c_uint>(&library, "retro_api_version")?();
            ensure!(
                version == API_VERSION,
                "its API version is {version}, not {API_VERSION}"
            );
            for (setter, callback) in [
                ("retro_set_environment", environment as *const c_void),
                ("retro_set_video_refresh", ignore_picture as *const c_void),
                ("retro_set_audio_sample", ignore_sample as *const c_void),
                (
                    "retro_set_audio_sample_batch",
                    ignore_samples as *const c_void,
                ),
                ("retro_set_input_poll", ignore_poll as *const c_void),
                ("retro_set_input_state", input_state as *const c_void),
            ] {
                function::<unsafe extern "C" fn(*const c_void)>(&library, setter)?(callback);
            }
            function::<unsafe extern "C" fn()>(&library, "retro_init")?();
            Ok(Self {
                run: function(&library, "retro_run")?,
                unload_game: function(&library, "retro_unload_game")?,
                deinit: function(&library, "retro_deinit")?,
                ram: ptr::null(),
                is_loaded: false,
                game,
                library,
                _turn: turn,
            })
        }
    }

    unsafe fn load_game(&mut self) -> Result<()> {
        type Load = unsafe extern "C" fn(*const GameInfo) -> bool;
        type Connect = unsafe extern "C" fn(c_uint, c_uint);
        type Data = unsafe extern "C" fn(c_uint) -> *const c_void;
        type Size = unsafe extern "C" fn(c_uint) -> usize;
        let (bytes, path) = &self.game;
        let info = GameInfo {
            path: path.as_ptr(),
            data: bytes.as_ptr().cast(),
            size: bytes.len(),
            meta: ptr::null(),
        };
        // SAFETY: as in `start`.
        unsafe {
            self.is_loaded = function::<Load>(&self.library, "retro_load_game")?(&info);
            ensure!(self.is_loaded, "it refused the ROM");
            function::<Connect>(&self.library, "retro_set_controller_port_device")?(
                0,
                DEVICE_JOYPAD,
            );
            self.ram =
                function::<Data>(&self.library, "retro_get_memory_data")?(MEMORY_SYSTEM_RAM).cast();
            let size = function::<Size>(&self.library, "retro_get_memory_size")?(MEMORY_SYSTEM_RAM);
            ensure!(
                !self.ram.is_null() && size >= RAM_SIZE,
                "it does not expose the console's RAM"
            );
        }
        Ok(())
    }
}

impl Drop for Core {
    fn drop(&mut self) {
        // SAFETY: the library is still open, since fields are dropped after this.
        unsafe {
            if self.is_loaded {
                (self.unload_game)();
            }
            (self.deinit)();
        }
    }
}

/// `F` must be the function's true type, and the result must not outlive the library.
unsafe fn function<F: Copy>(library: &Library, name: &str) -> Result<F> {
    // SAFETY: left to the caller.
    Ok(*unsafe { library.get::<F>(name) }.with_context(|| format!("it has no {name}"))?)
}

fn settings() -> MutexGuard<'static, Option<Settings>> {
    SETTINGS.lock().unwrap_or_else(PoisonError::into_inner)
}

unsafe extern "C" fn environment(command: c_uint, data: *mut c_void) -> bool {
    let settings = settings();
    let Some(settings) = settings.as_ref().filter(|_| !data.is_null()) else {
        return false;
    };
    match command {
        SET_PIXEL_FORMAT => true,
        GET_AUDIO_VIDEO_ENABLE if settings.is_blind => {
            // SAFETY: this passes an `int *`.
            unsafe { data.cast::<c_uint>().write(NEITHER_PICTURE_NOR_SOUND) };
            true
        }
        GET_SYSTEM_DIRECTORY | GET_SAVE_DIRECTORY => {
            // SAFETY: these pass a `const char **`. The text lives until the next core starts.
            unsafe { data.cast::<*const c_char>().write(settings.folder.as_ptr()) };
            true
        }
        GET_VARIABLE => {
            // SAFETY: this passes a `retro_variable` whose key is a C string.
            let (variable, key) = unsafe {
                let variable = &mut *data.cast::<Variable>();
                let key = CStr::from_ptr(variable.key);
                (variable, key)
            };
            let option = settings.options.iter().find(|option| option.0 == key);
            variable.value = option.map_or(ptr::null(), |option| option.1.as_ptr());
            option.is_some()
        }
        _ => false,
    }
}

extern "C" fn input_state(port: c_uint, device: c_uint, _index: c_uint, button: c_uint) -> i16 {
    let held = PAD.load(Ordering::Relaxed);
    let is_held = JOYPAD
        .get(button as usize)
        .is_some_and(|button| held & button.bits() != 0);
    (port == 0 && device == DEVICE_JOYPAD && is_held).into()
}

extern "C" fn ignore_picture(
    _pixels: *const c_void,
    _width: c_uint,
    _height: c_uint,
    _pitch: usize,
) {
}

extern "C" fn ignore_sample(_left: i16, _right: i16) {}

extern "C" fn ignore_samples(_samples: *const i16, count: usize) -> usize {
    count
}

extern "C" fn ignore_poll() {}

pub(crate) fn find_nestopia() -> Result<PathBuf> {
    find_libretro_core("nestopia").context(
        "found no Nestopia libretro core. Install it with `sudo apt install libretro-nestopia` \
         or RetroArch's core downloader, or name it with --core PATH",
    )
}
