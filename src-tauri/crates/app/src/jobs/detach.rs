//! Lets a child outlive us, and if it `yields`, run at low priority.

use std::process::Command;

/// A group of its own, so that a host which ends the hook's group leaves it running.
#[cfg(unix)]
#[allow(unsafe_code)]
pub fn from_this_process(command: &mut Command, yields: bool) {
    use std::os::unix::process::CommandExt;

    unsafe extern "C" {
        safe fn nice(increment: i32) -> i32;
    }

    command.process_group(0);
    let lower = || {
        nice(10);
        Ok(())
    };
    if yields {
        // SAFETY: `nice` takes no lock and allocates nothing, so it may run between fork and exec.
        unsafe { command.pre_exec(lower) };
    }
}

#[cfg(windows)]
#[allow(unsafe_code)]
pub fn from_this_process(command: &mut Command, yields: bool) {
    use std::io::{stderr, stdin, stdout};
    use std::os::windows::io::{AsRawHandle, RawHandle};
    use std::os::windows::process::CommandExt;

    const HANDLE_FLAG_INHERIT: u32 = 1;
    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
    const CREATE_NO_WINDOW: u32 = 0x0800_0000;
    const BELOW_NORMAL_PRIORITY_CLASS: u32 = 0x4000;
    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn SetHandleInformation(handle: RawHandle, mask: u32, flags: u32) -> i32;
    }

    // A child inherits every inheritable handle, whatever its own standard handles are set to.
    for handle in [
        stdin().as_raw_handle(),
        stdout().as_raw_handle(),
        stderr().as_raw_handle(),
    ] {
        // SAFETY: the call only changes a flag, and fails harmlessly on a handle that is not open.
        unsafe { SetHandleInformation(handle, HANDLE_FLAG_INHERIT, 0) };
    }
    let priority = if yields {
        BELOW_NORMAL_PRIORITY_CLASS
    } else {
        0
    };
    command.creation_flags(CREATE_NEW_PROCESS_GROUP | CREATE_NO_WINDOW | priority);
}
