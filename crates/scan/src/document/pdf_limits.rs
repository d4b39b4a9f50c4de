//! Holds a PDF to limits on size and nesting, since the library that reads it has none.

use std::collections::HashMap;
use std::io::Read;

use flate2::read::ZlibDecoder;
use memchr::memmem;
use pdf_extract::{Dictionary, Document, Object, ObjectId, Stream};
use repliq_core::{Error, Result};

use super::too_large;

/// The most bytes that its pages and fonts unpack to, with each drawing counted whenever it is used.
const MAX_UNPACKED: usize = 128 << 20;
/// The most for one page, and for its indexes of objects. Parsed, they take 60 times as much.
const MAX_PAGE: usize = 8 << 20;
const MAX_INDEXES: usize = 16 << 20;
/// A larger drawing is a figure, and is passed over as pictures are.
const MAX_DRAWING: usize = 4 << 20;
/// The most bytes that are unpacked by LZW, which cannot be stopped part of the way.
const MAX_LZW: usize = 128 << 10;
const MAX_DEPTH: usize = 32;

/// Checks the indexes of objects, which are unpacked as the file is opened.
pub(super) fn check_indexes(bytes: &[u8]) -> Result<()> {
    let mut left = MAX_INDEXES;
    for at in memmem::find_iter(bytes, "stream").filter(|&at| !bytes[..at].ends_with(b"end")) {
        let head = &bytes[at.saturating_sub(1024)..at];
        let head = &head[memmem::rfind(head, b"obj").unwrap_or(0)..];
        if ["/ObjStm", "/XRef"].iter().any(|kind| memmem::find(head, kind.as_bytes()).is_some()) {
            let size = inflated(bytes[at + "stream".len()..].trim_ascii_start(), left).len();
            left = left
                .checked_sub(size)
                .ok_or_else(|| too_large("its index, unpacked,", MAX_INDEXES))?;
        }
    }
    Ok(())
}

/// Empties the pictures, which would be parsed as if they were text, and checks the rest.
pub(super) fn prepare(document: &mut Document) -> Result<()> {
    let (mut left, mut contents) = (MAX_UNPACKED, HashMap::new());
    for (&id, object) in &mut document.objects {
        let Object::Stream(stream) = object else { continue };
        let is = |kind: &[u8]| {
            stream.dict.get(b"Subtype").and_then(Object::as_name).is_ok_and(|own| own == kind)
        };
        let content = if is(b"Image") || stream.dict.has_type(b"EmbeddedFile") {
            None
        } else if is(b"Form") {
            unpacked(stream, MAX_DRAWING)
        } else {
            Some(unpacked(stream, left).ok_or_else(too_much)?)
        };
        let Some(content) = content else {
            stream.set_plain_content(Vec::new());
            continue;
        };
        left = left.checked_sub(content.len()).ok_or_else(too_much)?;
        contents.insert(id, content);
    }
    let mut work = Work { document, contents, left: MAX_UNPACKED };
    document.page_iter().try_for_each(|page| work.page(page))
}

fn too_much() -> Error {
    too_large("its content, unpacked,", MAX_UNPACKED)
}

fn too_deep() -> Error {
    Error::too_large(format!("its pages or drawings are nested more than {MAX_DEPTH} deep"))
        .help("export its text, and scan that")
}

/// Up to one byte more than `most`. As in the library, damage only ends the data early.
fn inflated(packed: &[u8], most: usize) -> Vec<u8> {
    let mut content = Vec::new();
    let _ = ZlibDecoder::new(packed).take(most as u64 + 1).read_to_end(&mut content);
    content
}

/// A stream's content, unless it is more than `most` bytes.
fn unpacked(stream: &Stream, most: usize) -> Option<Vec<u8>> {
    stream.filters().unwrap_or_default().into_iter().try_fold(
        stream.content.clone(),
        |packed, filter| {
            let content = match filter {
                b"FlateDecode" => inflated(&packed, most),
                b"LZWDecode" if packed.len() > MAX_LZW => return None,
                _ => {
                    let step = Dictionary::from_iter([("Filter", Object::Name(filter.to_vec()))]);
                    Stream::new(step, packed).decompressed_content().unwrap_or_default()
                }
            };
            (content.len() <= most).then_some(content)
        },
    )
}

/// Goes through the pages and their drawings as the library will, and counts the bytes.
struct Work<'a> {
    document: &'a Document,
    contents: HashMap<ObjectId, Vec<u8>>,
    left: usize,
}

impl<'a> Work<'a> {
    fn page(&mut self, page: ObjectId) -> Result<()> {
        let document = self.document;
        let parent = |node: &&'a Dictionary| document.get_dict_in_dict(node, b"Parent").ok();
        let line = || std::iter::successors(document.get_dictionary(page).ok(), parent);
        if line().nth(MAX_DEPTH).is_some() {
            return Err(too_deep());
        }
        let resources = line().find_map(|node| document.get_dict_in_dict(node, b"Resources").ok());
        let parts = document.get_page_contents(page);
        if parts.iter().filter_map(|id| self.contents.get(id)).map(Vec::len).sum::<usize>()
            > MAX_PAGE
        {
            return Err(too_large("a page, unpacked,", MAX_PAGE));
        }
        parts.into_iter().try_for_each(|id| self.draw(id, resources, 0))
    }

    fn draw(
        &mut self,
        id: ObjectId,
        resources: Option<&'a Dictionary>,
        depth: usize,
    ) -> Result<()> {
        let (document, Some(content)) = (self.document, self.contents.get(&id)) else {
            return Ok(());
        };
        if depth > MAX_DEPTH {
            return Err(too_deep());
        }
        // Even an empty drawing takes about as long as 512 bytes do.
        self.left = self.left.checked_sub(content.len().max(512)).ok_or_else(too_much)?;
        let own = document
            .get_object(id)
            .and_then(Object::as_stream)
            .and_then(|stream| document.get_dict_in_dict(&stream.dict, b"Resources"));
        let resources = own.ok().or(resources);
        let Some(drawings) =
            resources.and_then(|all| document.get_dict_in_dict(all, b"XObject").ok())
        else {
            return Ok(());
        };
        // A drawing is used by `/Name Do`.
        let uses = memmem::find_iter(content, "Do").filter_map(|at| {
            let before = content[at.saturating_sub(256)..at].trim_ascii_end();
            drawings.get(&before[memchr::memrchr(b'/', before)? + 1..]).ok()?.as_reference().ok()
        });
        uses.collect::<Vec<_>>().into_iter().try_for_each(|id| self.draw(id, resources, depth + 1))
    }
}
