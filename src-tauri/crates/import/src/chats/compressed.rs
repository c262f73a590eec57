//! A chat that its tool has compressed. It is read on from where its plain file was left.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};

use memhtml_install::hosts::{Host, Transcript};
use ruzstd::decoding::{FrameDecoder, StreamingDecoder};

use super::{Bookmarks, Part, Take, lines};

/// A small file can unpack to any length.
const MAX_TEXT_GB: u64 = 16;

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
        let mut text = Bounded(Frames::of(file)?.take(MAX_TEXT_GB << 30));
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

/// Fails at the limit, where `io::Take` would pretend that the text ends.
struct Bounded<Text>(io::Take<Text>);

impl<Text: Read> Read for Bounded<Text> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        if self.0.limit() == 0 && self.0.get_mut().read(&mut [0])? > 0 {
            let cause = format!("unpacked, it is larger than the limit of {MAX_TEXT_GB} GB");
            return Err(io::Error::other(cause));
        }
        self.0.read(bytes)
    }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_past_the_limit_is_refused_and_not_cut() {
        let read = |limit| io::read_to_string(Bounded(b"four".take(limit)));
        assert_eq!(read(4).unwrap(), "four");
        assert!(read(3).unwrap_err().to_string().contains("limit of 16 GB"));
    }
}
