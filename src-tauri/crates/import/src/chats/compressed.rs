//! A chat that its tool has compressed. It is read on from where its plain file was left.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};

use memhtml_install::hosts::{Host, Transcript};
use ruzstd::decoding::{FrameDecoder, StreamingDecoder};

use super::{Bookmarks, Part, Take, lines};

/// Past this a file is taken to end, since a small one can unpack to any length.
const MAX_TEXT_BYTES: u64 = 16 << 30;

pub(super) fn read(
    host: &'static Host,
    transcript: &Transcript,
    known: &Bookmarks,
    take: Take,
) -> io::Result<()> {
    // Only unpacking it shows where its text ends, so a second bookmark says that it is done.
    let key = transcript.file.to_string_lossy().into_owned();
    let version = super::version_of(&transcript.file);
    if super::is_unchanged(known, &key, &version) {
        return Ok(());
    }
    let open_at = |offset| {
        let file = BufReader::new(File::open(&transcript.file)?);
        let mut text = Frames::of(file)?.take(MAX_TEXT_BYTES);
        let passed = io::copy(&mut text.by_ref().take(offset), &mut io::sink())?;
        Ok((passed == offset).then_some(text))
    };
    let mut goes_on = true;
    lines::read_from(&open_at, host, transcript, known, &mut |part| {
        goes_on = take(part);
        goes_on
    })?;
    if goes_on {
        take(Part {
            key,
            bookmark: (0, version),
            carries_on: true,
            ..Part::default()
        });
    }
    Ok(())
}

/// The decoder reads one frame, and a file may hold several.
struct Frames(Option<StreamingDecoder<BufReader<File>, FrameDecoder>>);

impl Frames {
    fn of(mut file: BufReader<File>) -> io::Result<Self> {
        let has_more = !file.fill_buf()?.is_empty();
        let frame = has_more.then(|| StreamingDecoder::new(file)).transpose();
        let invalid = |_| io::Error::other("it is not compressed with Zstandard, or is damaged");
        frame.map(Self).map_err(invalid)
    }
}

impl Read for Frames {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        while let Some(frame) = self.0.as_mut().filter(|_| !bytes.is_empty()) {
            if let length @ 1.. = frame.read(bytes)? {
                return Ok(length);
            } else if let Some(done) = self.0.take() {
                *self = Self::of(done.into_inner())?;
            }
        }
        Ok(0)
    }
}
