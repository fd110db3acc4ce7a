//! Panics whose messages hold numbers, for constants, which cannot use `format!`.

pub(crate) struct Message {
    bytes: [u8; 192],
    length: usize,
}

impl Message {
    pub(crate) const fn new(text: &str) -> Self {
        Self { bytes: [0; _], length: 0 }.text(text)
    }

    pub(crate) const fn text(mut self, text: &str) -> Self {
        let unused = self.bytes.split_at_mut(self.length).1;
        unused.split_at_mut(text.len()).0.copy_from_slice(text.as_bytes());
        self.length += text.len();
        self
    }

    pub(crate) const fn number(mut self, number: usize) -> Self {
        if number >= 10 {
            self = self.number(number / 10);
        }
        self.bytes[self.length] = b'0' + (number % 10) as u8;
        self.length += 1;
        self
    }

    #[track_caller]
    pub(crate) const fn panic(self) -> ! {
        match str::from_utf8(self.bytes.split_at(self.length).0) {
            Ok(text) => panic!("{}", text),
            Err(_) => unreachable!(),
        }
    }
}
