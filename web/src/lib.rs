//! One protocol session behind a plain WebAssembly interface. `package/worker.js` is the other side.

use std::cell::RefCell;
use std::time::Duration;

use octello::platform;
use octello::protocol::{Handle, Protocol, Session, Settings};

/// The bits that `poll` answers with.
const STOP: u32 = 1;
const PONDER_HIT: u32 = 2;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn milliseconds() -> f64;
    safe fn random() -> u64;
    /// Which signals have been sent since the line in hand.
    safe fn poll(protocol: u32) -> u32;
    safe fn reply(text: *const u8, length: usize);
    safe fn fail(text: *const u8, length: usize);
    /// Fetches a file of the package, and tells whether it could. The file, or else the cause, is
    /// then the host's parcel.
    safe fn fetch(name: *const u8, length: usize) -> bool;
    safe fn parcel_length() -> usize;
    /// Writes the whole parcel at `bytes`.
    fn copy_parcel(bytes: *mut u8);
}

thread_local! {
    static SESSION: RefCell<Session> = RefCell::new(start());
}

/// Carries out the line that is the host's parcel. Returns whether the session goes on.
#[unsafe(no_mangle)]
pub extern "C" fn send() -> bool {
    let line = parcel();
    SESSION.with_borrow_mut(|session| {
        session.send(&String::from_utf8_lossy(&line));
        !session.has_ended()
    })
}

fn start() -> Session {
    std::panic::set_hook(Box::new(|panic| {
        let text = panic.to_string();
        fail(text.as_ptr(), text.len());
    }));
    platform::set_clock(|| Duration::from_secs_f64(milliseconds() / 1000.0));
    platform::set_entropy(|| random());
    Session::new(Settings::default(), |line| reply(line.as_ptr(), line.len()))
        .expect("the default options are in range")
        .with_poll(pass_on_signals)
        .with_weights_from(fetch_weights)
}

fn pass_on_signals(handle: &Handle) {
    let signals = poll(match handle.protocol() {
        Some(Protocol::Gtp) => 1,
        Some(Protocol::Nboard) => 2,
        _ => 0,
    });
    if signals & STOP != 0 {
        handle.stop();
    }
    if signals & PONDER_HIT != 0 {
        handle.send("ponderhit");
    }
}

fn fetch_weights(name: &str) -> Result<Vec<u8>, String> {
    if fetch(name.as_ptr(), name.len()) {
        Ok(parcel())
    } else {
        Err(String::from_utf8_lossy(&parcel()).into_owned())
    }
}

fn parcel() -> Vec<u8> {
    let mut bytes = vec![0; parcel_length()];
    // SAFETY: the host writes exactly as many bytes as it said.
    unsafe { copy_parcel(bytes.as_mut_ptr()) };
    bytes
}
