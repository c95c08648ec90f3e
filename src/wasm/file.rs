//! A whole file, which may be hundreds of megabytes.

use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// Bytes are UTF-8. They cross in one copy, where a string crosses a character at a time.
    #[wasm_bindgen(typescript_type = "string | Uint8Array")]
    pub type FileText;
}

impl From<FileText> for String {
    fn from(file: FileText) -> Self {
        let text = file.as_string().unwrap_or_else(|| {
            let bytes = file.unchecked_into::<Uint8Array>().to_vec();
            let lossy = |error: std::string::FromUtf8Error| {
                String::from_utf8_lossy(error.as_bytes()).into_owned()
            };
            String::from_utf8(bytes).unwrap_or_else(lossy)
        });
        // The allocator would grow the memory by 64 KiB at a time for what is read from the text, and
        // each step costs the host as much as a large one. Pages that stay unused cost nothing.
        std::hint::black_box(Vec::<u8>::with_capacity(text.len()));
        text
    }
}
