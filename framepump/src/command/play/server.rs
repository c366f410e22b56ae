//! Serves the page's files on the loopback address, and hands over each WebSocket that it opens.
//!
//! Any site that the user visits can send requests here. So each must have the key in its path, name
//! this server as its Host, which a rebound DNS name does not, and come from no other Origin.

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    net::{Ipv4Addr, TcpListener, TcpStream},
    sync::{
        Arc,
        mpsc::{self, Receiver, Sender},
    },
    thread,
    time::Duration,
};

use tungstenite::{
    handshake::derive_accept_key,
    protocol::{Role, WebSocketConfig},
};

use super::{Socket, page};
use crate::error::{Error, Result};

const SOCKET_PATH: &str = "socket";
/// In bytes. Other servers on this address may have set cookies, which come here too.
const LONGEST_HEAD: u64 = 64 << 10;
const MOST_HEADERS: usize = 64;
const LONGEST_REQUEST: usize = 64 << 10;
/// A peer that neither reads nor writes for so long is dropped.
const PATIENCE: Duration = Duration::from_secs(5);
const SAFEGUARDS: &str = "Content-Security-Policy: default-src 'self'; img-src 'self' data:; frame-ancestors 'none'\r\n\
    X-Content-Type-Options: nosniff\r\n\
    Referrer-Policy: no-referrer\r\n\
    Cache-Control: no-store\r\n";

pub(super) struct Server {
    pub(super) link: String,
    pub(super) sockets: Receiver<Socket>,
}

struct Door {
    port: u16,
    key: String,
    sockets: Sender<Socket>,
}

/// What a request is let in for.
enum Entry {
    File(&'static page::File),
    /// With the answer to the handshake's key.
    Socket(String),
}

/// A status, and a sentence for whoever sees it.
struct Refusal(&'static str, &'static str);

impl Server {
    pub(super) fn start(port: Option<u16>) -> Result<Self> {
        let port = port.unwrap_or(0);
        let refuse = |cause| Error::input(format!("cannot listen on 127.0.0.1:{port}: {cause}"));
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(refuse)?;
        let mut key = [0; 16];
        getrandom::fill(&mut key)
            .map_err(|cause| Error::input(format!("cannot make a key: {cause}")))?;
        let (sender, sockets) = mpsc::channel();
        let door = Arc::new(Door {
            port: listener.local_addr().map_err(refuse)?.port(),
            key: format!("{:032x}", u128::from_le_bytes(key)),
            sockets: sender,
        });
        let link = format!("http://127.0.0.1:{}/{}/", door.port, door.key);
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let door = Arc::clone(&door);
                // A browser opens connections before it needs them, so none may hold up the next.
                let _ = thread::Builder::new().spawn(move || door.serve(stream));
            }
        });
        Ok(Self { link, sockets })
    }
}

impl Door {
    fn serve(&self, mut stream: TcpStream) -> io::Result<()> {
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(PATIENCE))?;
        stream.set_write_timeout(Some(PATIENCE))?;
        match self.admit(&read_head(&stream)?) {
            Ok(Entry::File(file)) => respond(&mut stream, "200 OK", file.media_type(), file.text),
            Err(Refusal(status, cause)) => respond(&mut stream, status, "text/plain", cause),
            Ok(Entry::Socket(accept)) => {
                let head = format!(
                    "HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Accept: {accept}\r\n\r\n"
                );
                stream.write_all(head.as_bytes())?;
                let limits = WebSocketConfig::default()
                    .max_message_size(Some(LONGEST_REQUEST))
                    .max_frame_size(Some(LONGEST_REQUEST));
                let socket = Socket::from_raw_socket(stream, Role::Server, Some(limits));
                self.sockets.send(socket).map_err(io::Error::other)
            }
        }
    }

    fn admit(&self, head: &[u8]) -> Result<Entry, Refusal> {
        let mut headers = [httparse::EMPTY_HEADER; MOST_HEADERS];
        let mut request = httparse::Request::new(&mut headers);
        if !request.parse(head).is_ok_and(|status| status.is_complete()) {
            return Err(Refusal("400 Bad Request", "This is not an HTTP request."));
        }
        let header = |name: &str| {
            let header = (request.headers.iter()).find(|it| it.name.eq_ignore_ascii_case(name));
            header.map(|header| header.value)
        };
        let is_here = |scheme: &str, value: &[u8]| {
            let names =
                ["127.0.0.1", "localhost"].map(|host| format!("{scheme}{host}:{}", self.port));
            names
                .iter()
                .any(|name| name.as_bytes().eq_ignore_ascii_case(value))
        };
        if !header("Host").is_some_and(|host| is_here("", host))
            || header("Origin").is_some_and(|origin| !is_here("http://", origin))
        {
            return Err(Refusal(
                "403 Forbidden",
                "This server answers only its own page.",
            ));
        }
        let target = request.path.unwrap_or_default();
        let path = target.split('?').next().unwrap_or_default();
        let Some(name) = path.strip_prefix(&format!("/{}/", self.key)) else {
            let cause =
                "Open the whole link that `framepump play` printed. Each run has a new one.";
            return Err(Refusal("403 Forbidden", cause));
        };
        match (request.method, name, header("Sec-WebSocket-Key")) {
            (Some("GET"), SOCKET_PATH, Some(key)) => Ok(Entry::Socket(derive_accept_key(key))),
            (Some("GET"), _, _) => (page::find(name).map(Entry::File))
                .ok_or(Refusal("404 Not Found", "There is no such file.")),
            _ => Err(Refusal(
                "405 Method Not Allowed",
                "This server answers only GET.",
            )),
        }
    }
}

/// Up to the empty line. A client sends no more until it has its answer.
fn read_head(stream: &TcpStream) -> io::Result<Vec<u8>> {
    let (mut reader, mut head) = (BufReader::new(stream.take(LONGEST_HEAD)), Vec::new());
    while reader.read_until(b'\n', &mut head)? > "\r\n".len() {}
    Ok(head)
}

fn respond(stream: &mut TcpStream, status: &str, media_type: &str, body: &str) -> io::Result<()> {
    let response = format!(
        "HTTP/1.1 {status}\r\nContent-Type: {media_type}; charset=utf-8\r\nContent-Length: {}\r\n{SAFEGUARDS}Connection: close\r\n\r\n{body}",
        body.len()
    );
    stream.write_all(response.as_bytes())
}
