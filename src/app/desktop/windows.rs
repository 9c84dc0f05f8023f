//! Windows, through a procedure that sees the window's messages before miniquad's does.

#![allow(unsafe_code)]

use std::{cell::RefCell, ffi::OsString, os::windows::ffi::OsStringExt, path::PathBuf, ptr};

use windows_sys::Win32::{
    Foundation::{HWND, LPARAM, LRESULT, WPARAM},
    System::Threading::GetCurrentThreadId,
    UI::{
        Input::KeyboardAndMouse::{ReleaseCapture, SetCapture},
        Shell::{DefSubclassProc, DragFinish, DragQueryFileW, HDROP, SetWindowSubclass},
        WindowsAndMessaging::{
            EnumThreadWindows, GetSystemMetrics, IsWindowVisible, SM_CXFULLSCREEN, SM_CYFULLSCREEN, WM_DROPFILES,
            WM_LBUTTONDOWN, WM_LBUTTONUP, WM_MBUTTONDOWN, WM_MBUTTONUP, WM_RBUTTONDOWN, WM_RBUTTONUP,
        },
    },
};

use super::StrayPointer;

/// The bits of a mouse message that say that the left, the right or the middle button is down.
const BUTTON_BITS: WPARAM = 0x13;

thread_local! {
    static DROPPED: RefCell<Vec<PathBuf>> = const { RefCell::new(Vec::new()) };
}

pub struct System;

impl System {
    pub fn connect() -> Option<Self> {
        // miniquad does not tell which window it has made, but it is this thread's only visible one.
        // SAFETY: the callback has the type that is asked for, and uses no argument but the window.
        unsafe { EnumThreadWindows(GetCurrentThreadId(), Some(intercept_if_visible), 0) };
        Some(Self)
    }

    pub fn take_dropped(&mut self) -> Vec<PathBuf> {
        DROPPED.take()
    }

    /// The window captures the pointer, and so is told of all of a drag.
    pub fn stray_pointer(&self) -> Option<StrayPointer> {
        None
    }

    pub fn screen_size(&self) -> [f32; 2] {
        // SAFETY: it takes and returns plain numbers.
        [SM_CXFULLSCREEN, SM_CYFULLSCREEN].map(|metric| unsafe { GetSystemMetrics(metric) } as f32)
    }
}

unsafe extern "system" fn intercept_if_visible(window: HWND, _: LPARAM) -> i32 {
    // SAFETY: the window is a live one of this thread's, and the procedure lasts as long as the program.
    unsafe {
        if IsWindowVisible(window) != 0 {
            SetWindowSubclass(window, Some(intercept), 0, 0);
        }
    }
    true.into()
}

unsafe extern "system" fn intercept(
    window: HWND,
    message: u32,
    first: WPARAM,
    second: LPARAM,
    _: usize,
    _: usize,
) -> LRESULT {
    // SAFETY: the system passes a live window, and with `WM_DROPFILES` a handle that is ours to read and to free.
    unsafe {
        match message {
            WM_LBUTTONDOWN | WM_RBUTTONDOWN | WM_MBUTTONDOWN => _ = SetCapture(window),
            WM_LBUTTONUP | WM_RBUTTONUP | WM_MBUTTONUP if first & BUTTON_BITS == 0 => _ = ReleaseCapture(),
            // miniquad would read each path as a file, and abort at a folder.
            WM_DROPFILES => {
                let paths = paths_of(first as HDROP);
                DROPPED.with_borrow_mut(|dropped| dropped.extend(paths));
                DragFinish(first as HDROP);
                return 0;
            }
            _ => {}
        }
        DefSubclassProc(window, message, first, second)
    }
}

/// # Safety
/// `drop` must be the live handle of a `WM_DROPFILES`.
unsafe fn paths_of(drop: HDROP) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    // SAFETY: with no buffer the function only counts, and each buffer is as long as it is said to be.
    unsafe {
        for index in 0..DragQueryFileW(drop, u32::MAX, ptr::null_mut(), 0) {
            let length = DragQueryFileW(drop, index, ptr::null_mut(), 0);
            let mut units = vec![0; length as usize + 1];
            DragQueryFileW(drop, index, units.as_mut_ptr(), length + 1);
            paths.push(OsString::from_wide(&units[..length as usize]).into());
        }
    }
    paths
}
