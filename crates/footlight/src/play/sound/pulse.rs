//! The PulseAudio protocol, which PipeWire also serves.

use std::convert::Infallible;
use std::error::Error;
use std::io::{self, BufReader, Read};
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::time::{Duration, Instant};
use std::{env, fs};

use footlight_runtime::AUDIO_RATE;
use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{
    self, AuthParams, AuthReply, ChannelMap, Command, CommandReply, CreatePlaybackStreamReply,
    PlaybackStreamParams, Prop, Props, ProtocolError, SampleFormat, SampleSpec, SetClientNameReply,
    SetPlaybackStreamBufferAttrParams,
};

use super::SharedBuffer;
use super::resampler::Resampler;

const FRAME_BYTES: u32 = size_of::<[f32; 2]>() as u32;
const TEN_MILLISECONDS: u32 = AUDIO_RATE / 100 * FRAME_BYTES;
/// What the server and the device hold between them, in bytes. The server may insist on more.
const SHORTEST_LATENCY: u32 = 5 * TEN_MILLISECONDS;
const LONGEST_LATENCY: u32 = 13 * TEN_MILLISECONDS;
const LATENCY_PER_GAP: u32 = 2 * TEN_MILLISECONDS;
const LARGEST_REQUEST: u32 = 200 * TEN_MILLISECONDS;
const PATIENCE: Duration = Duration::from_secs(5);
/// A server that wants no cookie still wants one of this length.
const COOKIE_BYTES: usize = 256;

/// Plays until something goes wrong.
pub fn play(buffer: &SharedBuffer) -> Result<Infallible, Box<dyn Error>> {
    let path = socket_path()?;
    let played = UnixStream::connect(&path)
        .map_err(ProtocolError::from)
        .and_then(|socket| Connection::open(socket)?.play(buffer));
    played.map_err(|error| {
        format!("the PulseAudio or PipeWire server at {}: {}", path.display(), explain(&error))
            .into()
    })
}

fn explain(error: &ProtocolError) -> String {
    use io::ErrorKind::{BrokenPipe, ConnectionReset, TimedOut, UnexpectedEof, WouldBlock};
    let ProtocolError::Io(error) = error else { return error.to_string() };
    match error.kind() {
        TimedOut | WouldBlock => "it does not answer".to_owned(),
        BrokenPipe | ConnectionReset | UnexpectedEof => "it has gone away".to_owned(),
        _ => error.to_string(),
    }
}

fn socket_path() -> Result<PathBuf, &'static str> {
    let variable = |name| env::var_os(name).filter(|value| !value.is_empty());
    if let Some(servers) = variable("PULSE_SERVER") {
        return servers.to_str().and_then(local_socket).ok_or("PULSE_SERVER names no local socket");
    }
    let within = |name, path| Some(PathBuf::from(variable(name)?).join(path));
    within("PULSE_RUNTIME_PATH", "native")
        .or_else(|| within("XDG_RUNTIME_DIR", "pulse/native"))
        .ok_or("no PulseAudio or PipeWire server was found")
}

/// The first in a list such as `tcp:host {machine}unix:/run/pulse`.
fn local_socket(servers: &str) -> Option<PathBuf> {
    servers.split_whitespace().find_map(|server| {
        let server = server.split_once('}').map_or(server, |(_, address)| address);
        server.strip_prefix("unix:").or(server.starts_with('/').then_some(server)).map(Into::into)
    })
}

struct Connection {
    socket: BufReader<UnixStream>,
    version: u16,
    latency: u32,
}

impl Connection {
    fn open(socket: UnixStream) -> Result<Self, ProtocolError> {
        socket.set_read_timeout(Some(PATIENCE))?;
        socket.set_write_timeout(Some(PATIENCE))?;
        let version = protocol::MAX_VERSION;
        let mut connection =
            Self { socket: BufReader::new(socket), version, latency: SHORTEST_LATENCY };
        let cookie = pulseaudio::cookie_path_from_env()
            .and_then(|path| fs::read(path).ok())
            .filter(|cookie| cookie.len() == COOKIE_BYTES)
            .unwrap_or_else(|| vec![0; COOKIE_BYTES]);
        let greeting = AuthParams { version, supports_shm: false, supports_memfd: false, cookie };
        let reply: AuthReply = connection.ask(&Command::Auth(greeting))?;
        connection.version = version.min(reply.version);
        connection
            .ask::<SetClientNameReply>(&Command::SetClientName(name(Prop::ApplicationName)))?;
        Ok(connection)
    }

    fn ask<Reply: CommandReply>(&mut self, command: &Command) -> Result<Reply, ProtocolError> {
        protocol::write_command_message(self.socket.get_mut(), 0, command, self.version)?;
        Ok(protocol::read_reply_message(&mut self.socket, self.version)?.1)
    }

    fn play(mut self, buffer: &SharedBuffer) -> Result<Infallible, ProtocolError> {
        let resampler = Resampler::new(AUDIO_RATE);
        let stream: CreatePlaybackStreamReply =
            self.ask(&Command::CreatePlaybackStream(stream_parameters()))?;
        // A suspended device asks for nothing, for however long.
        self.socket.get_ref().set_read_timeout(None)?;
        let mut wanted = stream.requested_bytes;
        loop {
            let mut frames = vec![[0.0; 2]; (wanted.min(LARGEST_REQUEST) / FRAME_BYTES) as usize];
            if !frames.is_empty() {
                buffer.lock().pull(&mut frames, &resampler, Instant::now());
                let samples = frames.as_flattened().iter();
                let bytes: Vec<u8> = samples.flat_map(|sample| sample.to_le_bytes()).collect();
                protocol::write_memblock(self.socket.get_mut(), stream.channel, &bytes, 0)?;
            }
            wanted = self.await_request(stream.channel, buffer)?;
        }
    }

    /// Passes over the body of a reply, which the library leaves unread.
    fn read_command(&mut self) -> Result<Command, ProtocolError> {
        let length = protocol::read_descriptor(&mut self.socket)?.length;
        let mut message = (&mut self.socket).take(length.into());
        let (_, command) = Command::read_tag_prefixed(&mut message, self.version)?;
        io::copy(&mut message, &mut io::sink())?;
        Ok(command)
    }

    fn lengthen_latency(&mut self, channel: u32) -> Result<(), ProtocolError> {
        self.latency = (self.latency + LATENCY_PER_GAP).min(LONGEST_LATENCY);
        let command = Command::SetPlaybackStreamBufferAttr(SetPlaybackStreamBufferAttrParams {
            index: channel,
            buffer_attr: buffering(self.latency),
            adjust_latency: true,
            early_requests: false,
        });
        protocol::write_command_message(self.socket.get_mut(), 0, &command, self.version)
    }

    /// Gives the number of bytes that the server wants.
    fn await_request(&mut self, channel: u32, buffer: &SharedBuffer) -> Result<u32, ProtocolError> {
        loop {
            match self.read_command()? {
                Command::Request(request) => return Ok(request.length),
                Command::Underflow(_) => {
                    // The lock must not be held while writing to the server.
                    let was_heard = buffer.lock().note_underrun();
                    if was_heard {
                        self.lengthen_latency(channel)?;
                    }
                }
                Command::PlaybackStreamKilled(_) => {
                    return Err(io::Error::other("it has ended the stream").into());
                }
                _ => {}
            }
        }
    }
}

fn stream_parameters() -> PlaybackStreamParams {
    let format = SampleFormat::Float32Le;
    PlaybackStreamParams {
        sample_spec: SampleSpec { format, channels: 2, sample_rate: AUDIO_RATE },
        channel_map: ChannelMap::stereo(),
        buffer_attr: buffering(SHORTEST_LATENCY),
        flags: StreamFlags { adjust_latency: true, ..StreamFlags::default() },
        props: name(Prop::MediaName),
        ..PlaybackStreamParams::default()
    }
}

fn buffering(latency: u32) -> BufferAttr {
    let minimum_request_length = TEN_MILLISECONDS;
    BufferAttr { target_length: latency, minimum_request_length, ..BufferAttr::default() }
}

fn name(property: Prop) -> Props {
    let mut properties = Props::new();
    properties.set(property, c"Footlight");
    properties
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_local_socket_is_taken_from_a_list_of_servers() {
        for servers in ["unix:/a/b", "/a/b", "tcp:host {1f}unix:/a/b unix:/c"] {
            assert_eq!(local_socket(servers), Some("/a/b".into()), "{servers}");
        }
        assert_eq!(local_socket("host tcp:host:4713"), None);
    }
}
