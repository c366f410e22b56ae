//! `framepump play`: a console that a page in the browser plays.

mod builds;
mod marker;
mod page;
mod protocol;
mod recorded_test;
mod save_file;
mod server;
mod session;

use std::{io::ErrorKind, net::TcpStream, path::PathBuf, sync::mpsc::Receiver, time::Duration};

use serde_json::json;
use tungstenite::{Message, WebSocket};

use self::{server::Server, session::Session};
use super::{Exit, Report, ctrl_c::CtrlC, game::GameArgs, terminal::Terminal};
use crate::error::Result;

/// How long it waits for the page, before it looks at its files and at Ctrl-C.
const GLANCE: Duration = Duration::from_millis(50);

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Open this movie, paused at its end: .fm2, .mmo or .bk2
    #[arg(long, value_name = "FILE")]
    movie: Option<PathBuf>,
    /// Pause at this frame of the movie instead
    #[arg(long, value_name = "N", requires = "movie")]
    frame: Option<u32>,
    /// The folder for the tests that you save
    #[arg(long, value_name = "FOLDER", default_value = "tests")]
    tests: PathBuf,
    /// Show this file's text on the page for as long as it has any, as a build's errors
    #[arg(long, value_name = "FILE")]
    build_errors: Option<PathBuf>,
    /// The port on 127.0.0.1 [default: any that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the link, and do not open a browser
    #[arg(long)]
    no_open: bool,
}

type Socket = WebSocket<TcpStream>;

pub(super) fn run(args: &Args, terminal: &mut Terminal) -> Result<Report> {
    let mut session = Session::open(args, &mut terminal.warnings)?;
    let (ctrl_c, _listening) = CtrlC::listen();
    let server = Server::start(args.port)?;
    if !args.no_open && open::that_detached(&server.link).is_err() {
        (terminal.warnings).push("found no browser to open; paste the link into one".to_owned());
    }
    match terminal.is_json {
        true => terminal.say(&json!({ "link": server.link }).to_string()),
        false => terminal.say(&format!("playing at {}\npress Ctrl-C to stop", server.link)),
    }

    let mut page = None;
    while !ctrl_c.is_pressed() {
        page = welcome(&server.sockets, page, &session);
        page = page.and_then(|socket| answer(socket, &mut session));
        for event in session.look_around() {
            page = page.and_then(|socket| send(socket, event));
        }
    }
    session.close()?;
    Ok(Report {
        text: format!("stopped after {}", session.length()),
        json: json!({ "frames": session.length().0 }),
        exit: Exit::AllIsWell,
    })
}

/// The newest page takes over. With none, this is where it waits.
fn welcome(sockets: &Receiver<Socket>, page: Option<Socket>, session: &Session) -> Option<Socket> {
    let patience = if page.is_some() {
        Duration::ZERO
    } else {
        GLANCE
    };
    let Ok(newcomer) = sockets.recv_timeout(patience) else {
        return page;
    };
    if let Some(mut replaced) = page.and_then(|socket| send(socket, protocol::replaced())) {
        // It may have gone already.
        let _ = replaced.close(None);
    }
    newcomer.get_ref().set_read_timeout(Some(GLANCE)).ok()?;
    session.greeting().into_iter().try_fold(newcomer, send)
}

/// Answers one request, if one comes in time. Gives the socket back unless the page has gone.
fn answer(mut socket: Socket, session: &mut Session) -> Option<Socket> {
    match socket.read() {
        Ok(Message::Text(request)) => send(socket, session.answer(&request)),
        Ok(_) => Some(socket),
        Err(tungstenite::Error::Io(cause)) => {
            let is_quiet = matches!(
                cause.kind(),
                ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted
            );
            is_quiet.then_some(socket)
        }
        Err(_) => None,
    }
}

fn send(mut socket: Socket, message: Message) -> Option<Socket> {
    socket.send(message).is_ok().then_some(socket)
}
