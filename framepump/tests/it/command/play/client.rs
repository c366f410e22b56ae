//! A stand-in for the page.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    process::{Child, Command, Stdio},
    time::Duration,
};

use serde_json::{Value, json};
use tungstenite::{Message, WebSocket};

use crate::command::Project;

pub(super) struct Server {
    child: Child,
    /// As in `127.0.0.1:1234`.
    pub(super) host: String,
    pub(super) key: String,
}

pub(super) struct Page {
    socket: WebSocket<TcpStream>,
    pub(super) game: Value,
    /// Those that came while it waited for an answer.
    events: Vec<Value>,
}

#[derive(Debug, PartialEq)]
pub(super) struct Frame {
    pub(super) number: u32,
    pub(super) length: u32,
    pub(super) samples: u32,
    pub(super) watched: Vec<u8>,
    pub(super) picture: md5::Digest,
}

impl Server {
    pub(super) fn start(project: &Project, flags: &str) -> Self {
        let mut child = Command::new(env!("CARGO_BIN_EXE_framepump"))
            .args(["play", "game.nes", "--no-open"])
            .args(flags.split_whitespace())
            .current_dir(&project.0)
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.as_mut().unwrap())
            .read_line(&mut line)
            .unwrap();
        let link = line.trim().strip_prefix("playing at http://").unwrap();
        let (host, key) = link.trim_end_matches('/').split_once('/').unwrap();
        Self {
            host: host.to_owned(),
            key: key.to_owned(),
            child,
        }
    }

    /// The whole response to a request with this head.
    pub(super) fn http(&self, head: &str) -> String {
        let mut stream = self.connect();
        write!(stream, "{}\r\n\r\n", head.replace('|', "\r\n")).unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        response
    }

    pub(super) fn open(&self) -> Page {
        let url = format!("ws://{}/{}/socket", self.host, self.key);
        let mut page = Page {
            socket: tungstenite::client(url, self.connect()).unwrap().0,
            game: Value::Null,
            events: Vec::new(),
        };
        page.game = page.event("game");
        page
    }

    /// Stops it as Ctrl-C does, and gives its exit code.
    #[cfg(unix)]
    pub(super) fn interrupt(mut self) -> Option<i32> {
        let command = format!("kill -INT {}", self.child.id());
        assert!(
            Command::new("sh")
                .args(["-c", &command])
                .status()
                .unwrap()
                .success()
        );
        self.child.wait().unwrap().code()
    }

    fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.host).unwrap();
        stream
            .set_read_timeout(Some(Duration::from_secs(120)))
            .unwrap();
        stream.set_nodelay(true).unwrap();
        stream
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        self.child.wait().unwrap();
    }
}

impl Page {
    /// Plays live with these bits on the first pad.
    pub(super) fn play(&mut self, frames: u32, pad: u8) -> Frame {
        let frames = (0..frames).map(|_| self.frame(json!({ "do": "play", "pads": [pad, 0] })));
        frames.last().unwrap()
    }

    pub(super) fn seek(&mut self, frame: u32) -> Frame {
        self.frame(json!({ "do": "seek", "frame": frame }))
    }

    pub(super) fn frame(&mut self, request: Value) -> Frame {
        let bytes = match self.answer(&request) {
            Message::Binary(bytes) => bytes,
            other => panic!("{other}"),
        };
        let number = |at: usize| u32::from_le_bytes(*bytes[at..].first_chunk().unwrap());
        let end_of_picture = 24 + 256 * 240 * 2;
        assert_eq!(bytes.len(), end_of_picture + 4 * number(8) as usize);
        Frame {
            number: number(0),
            length: number(4),
            samples: number(8),
            watched: bytes[16..][..bytes[15].into()].to_vec(),
            picture: md5::compute(&bytes[24..end_of_picture]),
        }
    }

    pub(super) fn ask(&mut self, request: Value) -> Value {
        serde_json::from_str(self.answer(&request).to_text().unwrap()).unwrap()
    }

    pub(super) fn watch(&mut self, places: &[&str]) {
        assert_eq!(
            self.ask(json!({ "do": "watch", "places": places })),
            json!({ "ok": null })
        );
    }

    /// Waits for the next of this kind.
    pub(super) fn event(&mut self, kind: &str) -> Value {
        loop {
            if let Some(index) = self.events.iter().position(|event| event["event"] == kind) {
                return self.events.remove(index);
            }
            assert_eq!(self.read(), None);
        }
    }

    fn answer(&mut self, request: &Value) -> Message {
        self.socket
            .send(Message::text(request.to_string()))
            .unwrap();
        std::iter::repeat_with(|| self.read())
            .flatten()
            .next()
            .unwrap()
    }

    /// An event is put by.
    fn read(&mut self) -> Option<Message> {
        let message = self.socket.read().unwrap();
        if message.is_text() {
            let value: Value = serde_json::from_str(message.to_text().unwrap()).unwrap();
            if value.get("event").is_some() {
                self.events.push(value);
                return None;
            }
        }
        Some(message)
    }
}
