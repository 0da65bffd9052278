//! A push service behind TLS, as every real one is.

use std::{path::Path, process::Command, sync::Arc};

use rustls::{
    ServerConfig,
    pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject},
};
use tokio::{
    io::copy_bidirectional,
    net::{TcpListener, TcpStream},
};
use tokio_rustls::TlsAcceptor;

use super::*;
use crate::support::PATIENCE;

/// Makes the authorities `issuer.crt` and `stranger.crt`, and accepts connections with a certificate from the first.
fn acceptor(folder: &Path) -> TlsAcceptor {
    let signed =
        "-CA issuer.crt -CAkey issuer.key -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE";
    for (name, more) in [("issuer", ""), ("stranger", ""), ("service", signed)] {
        let key = "-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes";
        let line = format!("req -x509 {key} -subj /CN={name} -keyout {name}.key -out {name}.crt {more}");
        let made = Command::new("openssl").args(line.split_whitespace()).current_dir(folder).output().unwrap();
        assert!(made.status.success(), "{made:?}");
    }
    let certificate = CertificateDer::from_pem_file(folder.join("service.crt")).unwrap();
    let key = PrivateKeyDer::from_pem_file(folder.join("service.key")).unwrap();
    #[allow(deprecated, reason = "the server uses ring too")]
    let config = ServerConfig::builder_with_provider(rustls::crypto::ring::default_provider().into());
    let config = config.with_safe_default_protocol_versions().unwrap().with_no_client_auth();
    Arc::new(config.with_single_cert(vec![certificate], key).unwrap()).into()
}

#[tokio::test]
async fn a_message_is_sent_only_if_the_machine_trusts_the_services_certificate() {
    let folder = tempfile::tempdir().unwrap();
    let acceptor = acceptor(folder.path());
    for (root, is_trusted) in [("issuer.crt", true), ("stranger.crt", false)] {
        let (mut service, listener) = (PushService::start().await, TcpListener::bind("127.0.0.1:0").await.unwrap());
        let mut plain = TcpStream::connect(service.origin.trim_start_matches("http://")).await.unwrap();
        service.origin = format!("https://{}", listener.local_addr().unwrap());
        let mut server = Server::stopped(&[&flags(&service)[..], &["--bot-delay-ms", "0"]].concat());
        server.env.push(("SSL_CERT_FILE".into(), folder.path().join(root).display().to_string()));
        server.run().await;
        let mut table = game(&mut service, &server).await;
        leave_p1_on_turn(&mut table).await;

        let (connection, _) = tokio::time::timeout(PATIENCE, listener.accept()).await.unwrap().unwrap();
        let handshake = acceptor.accept(connection).await;
        assert_eq!(handshake.is_ok(), is_trusted, "{handshake:?}");
        if let Ok(mut secure) = handshake {
            tokio::spawn(async move { copy_bidirectional(&mut secure, &mut plain).await });
            assert_eq!(service.next_title().await, "phone: P1, it’s your turn");
        }
    }
}
