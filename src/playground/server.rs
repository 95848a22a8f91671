//! The server: it listens on loopback only, and answers each question on a thread of its own.

use std::convert::Infallible;
use std::net::Ipv4Addr;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use hyper::body::Incoming;
use hyper::header::LOCATION;
use hyper::server::conn::http1;
use hyper::{Method, Request, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use serde_json::json;
use tempfile::TempPath;
use tokio::net::{TcpListener, TcpStream};
use tokio::runtime::{Builder, Runtime};

use super::Playground;
use super::http::{self, Refusal, Response};
use super::secret::{self, Secret};
use super::{api, assets};
use crate::{Error, Result};

const MAX_CONNECTIONS: usize = 64;
/// The planarity test recurses, and a thread's default stack is small.
const STACK_BYTES: usize = 16 << 20;
/// A connection is closed so long after its search must have ended.
const GRACE: Duration = Duration::from_secs(300);

/// A playground that is being served in the background, until this is dropped.
#[must_use = "the server stops when it is dropped"]
pub struct Server {
    runtime: Option<Runtime>,
    url: String,
    site: Arc<Site>,
}

/// What all connections share.
struct Site {
    playground: Playground,
    port: u16,
    secret: Secret,
    /// It is deleted once a browser has come.
    launch_file: Mutex<Option<TempPath>>,
}

impl Site {
    fn set_launch_file(&self, file: Option<TempPath>) {
        *self.launch_file.lock().expect("nothing panics under this lock") = file;
    }
}

impl Server {
    pub(super) fn start(playground: Playground, port: u16) -> Result<Self> {
        let start = || {
            let mut builder = Builder::new_multi_thread();
            let runtime =
                builder.worker_threads(1).thread_stack_size(STACK_BYTES).enable_all().build()?;
            let listener = runtime.block_on(TcpListener::bind((Ipv4Addr::LOCALHOST, port)))?;
            let port = listener.local_addr()?.port();
            let secret = Secret::new()?;
            let url = format!("http://127.0.0.1:{port}{}", secret.root());
            let site = Arc::new(Site { playground, port, secret, launch_file: Mutex::default() });
            runtime.spawn(accept(listener, Arc::clone(&site)));
            Ok(Self { runtime: Some(runtime), url, site })
        };
        start().map_err(|error: std::io::Error| {
            Error::new(format!("cannot listen on 127.0.0.1:{port}: {error}"))
        })
    }

    /// The page's address. It holds the secret, so start a browser on the [launch file](Self::launch_file).
    pub fn url(&self) -> &str {
        &self.url
    }

    /// Writes a private file that sends a browser on to the page. Unlike the address, its path may
    /// show in the list of processes.
    pub fn launch_file(&self) -> Result<PathBuf> {
        let file = secret::launch_file(&self.url)
            .map_err(|error| Error::new(format!("cannot write a temporary file: {error}")))?;
        let path = file.to_path_buf();
        self.site.set_launch_file(Some(file));
        Ok(path)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.site.set_launch_file(None);
        // A user's reduction may be waiting for a lock that the caller holds.
        self.runtime.take().into_iter().for_each(Runtime::shutdown_background);
    }
}

async fn accept(listener: TcpListener, site: Arc<Site>) {
    let slots = Arc::new(tokio::sync::Semaphore::new(MAX_CONNECTIONS));
    while let Ok(slot) = Arc::clone(&slots).acquire_owned().await {
        let Ok((stream, _)) = listener.accept().await else {
            tokio::time::sleep(Duration::from_millis(50)).await;
            continue;
        };
        let site = Arc::clone(&site);
        tokio::spawn(async move {
            converse(stream, site).await;
            drop(slot);
        });
    }
}

/// Serves one request. A client that has left is no error.
async fn converse(stream: TcpStream, site: Arc<Site>) {
    let service = hyper::service::service_fn(|request| {
        let site = Arc::clone(&site);
        async move {
            let refuse = |(status, reason)| http::response(status, "text/plain", reason);
            Ok::<_, Infallible>(respond(request, site).await.unwrap_or_else(refuse))
        }
    });
    let connection = http1::Builder::new()
        .keep_alive(false)
        .max_buf_size(http::MAX_HEAD)
        .timer(TokioTimer::new())
        .header_read_timeout(http::PATIENCE)
        .serve_connection(TokioIo::new(stream), service);
    let lifetime = site.playground.limits.timeout.unwrap_or_default().saturating_add(GRACE);
    let _ = tokio::time::timeout(lifetime, connection).await;
}

async fn respond(request: Request<Incoming>, site: Arc<Site>) -> Result<Response, Refusal> {
    const NOT_FOUND: Refusal = (StatusCode::NOT_FOUND, "the playground has no such page");
    const NO_SECRET: Refusal = (
        StatusCode::FORBIDDEN,
        "This address lacks the playground's secret, which is new at each start. \
         Open the whole address that was printed; in this tab, your edits are kept.",
    );
    let (head, body) = request.into_parts();
    http::admit(&head.headers, site.port)?;
    let path = site.secret.strip(head.uri.path()).ok_or(NO_SECRET)?;
    match (head.method, path.strip_prefix("/api/")) {
        // The page's links are relative, and need the last slash.
        (Method::GET, None) if path.is_empty() => {
            let mut response = http::response(StatusCode::FOUND, "text/plain", "");
            let root = site.secret.root().parse().expect("the secret is plain text");
            response.headers_mut().insert(LOCATION, root);
            Ok(response)
        }
        (Method::GET | Method::HEAD, None) => {
            site.set_launch_file(None);
            let (media_type, text) = assets::find(path).ok_or(NOT_FOUND)?;
            Ok(http::response(StatusCode::OK, media_type, text))
        }
        (Method::POST, Some(name)) => {
            let (name, body) = (name.to_owned(), http::read(body).await?);
            let file_name = head.uri.query().unwrap_or_default().to_owned();
            let (mut limits, cancel) = (site.playground.limits.clone(), CancelOnDrop::default());
            limits.cancel = Some(Arc::clone(&cancel.0));
            let work = move || api::answer(&site.playground, &name, &file_name, &body, &limits);
            let answer = tokio::task::spawn_blocking(work).await;
            let answer =
                answer.or(Err((StatusCode::INTERNAL_SERVER_ERROR, "the server failed")))?;
            // A faulty board is an ordinary answer: the editor passes through many.
            let answer = answer
                .ok_or(NOT_FOUND)?
                .unwrap_or_else(|error| json!({ "error": error.to_string() }));
            Ok(http::response(StatusCode::OK, "application/json", answer.to_string()))
        }
        _ => Err(NOT_FOUND),
    }
}

/// The page cancels a search by closing its connection, which drops the response in the making.
#[derive(Default)]
struct CancelOnDrop(Arc<AtomicBool>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}
