//! Output that is built from very many short pieces.

/// Bytes that are appended to. A `Vec` calls a routine for each piece, which takes longer than
/// the copying; here a piece of a usual length is two copies of a fixed size, which overlap.
pub(super) struct Page {
    bytes: Vec<u8>,
    len: usize,
}

impl Page {
    pub fn with_room(room: usize) -> Self {
        Self { bytes: vec![0; room], len: 0 }
    }

    #[inline(always)]
    pub fn push(&mut self, byte: u8) {
        self.next(1)[0] = byte;
    }

    #[inline(always)]
    pub fn put(&mut self, piece: &[u8]) {
        let place = self.next(piece.len());
        match piece.len() {
            2..=4 => copy_ends::<2>(piece, place),
            16..=32 => copy_ends::<16>(piece, place),
            33..=64 => copy_ends::<32>(piece, place),
            _ => place.copy_from_slice(piece),
        }
    }

    pub fn into_bytes(mut self) -> Vec<u8> {
        self.bytes.truncate(self.len);
        self.bytes
    }

    #[inline(always)]
    fn next(&mut self, count: usize) -> &mut [u8] {
        let start = self.len;
        self.len += count;
        if self.len > self.bytes.len() {
            self.grow();
        }
        &mut self.bytes[start..self.len]
    }

    #[cold]
    fn grow(&mut self) {
        self.bytes.resize(self.len + self.len / 2, 0);
    }
}

#[inline(always)]
fn copy_ends<const N: usize>(from: &[u8], to: &mut [u8]) {
    if let (Some(from), Some(to)) = (from.first_chunk::<N>(), to.first_chunk_mut()) {
        *to = *from;
    }
    if let (Some(from), Some(to)) = (from.last_chunk::<N>(), to.last_chunk_mut()) {
        *to = *from;
    }
}
