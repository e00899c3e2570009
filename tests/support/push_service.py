"""A stand-in for a browser's push service. It reads messages by the RFCs, with no push library."""

import base64
import json
import os
import ssl
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from queue import Queue

from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.support.nginx import certify

CONTACT = "mailto:host@club.example"
TRUSTING = (
    "-c",
    "import parlour.web.push as p, parlour.cli as c; "
    r"p.SERVICES += r'|127\.0\.0\.1:\d+'; "
    "p.GRACE_SECONDS, p.LINGER_SECONDS, p.RETRY_SECONDS = 0.1, 3, [0.1]; c.main()",
)


def to_text(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def from_text(text):
    return base64.urlsafe_b64decode(text + "==")


def key_at(point):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)


class PushService:
    """`status` is its answer, which it keeps back while `answering` is clear."""

    def __init__(self, folder):
        certify("push.test", folder)
        self.folder, self.status, self.requests = folder, 201, Queue()
        self.answering = threading.Event()
        self.answering.set()
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        public = self._key.public_key()
        self._point = public.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)

    def __enter__(self):
        service = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                status = service.status
                body = self.rfile.read(int(self.headers["Content-Length"]))
                service.requests.put((self.headers, body))
                service.answering.wait()
                self.send_response_only(status)
                self.send_header("Location", "/elsewhere")
                self.send_header("Content-Length", "0")
                self.end_headers()

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(self.folder / "fullchain.pem", self.folder / "privkey.pem")
        self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.origin = f"https://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.answering.set()
        self._server.shutdown()
        self._server.server_close()

    @property
    def subscription(self):
        keys = {"p256dh": to_text(self._point), "auth": to_text(self._auth)}
        return {"endpoint": f"{self.origin}/send/1", "expirationTime": None, "keys": keys}

    def receive(self, server_key):
        headers, body = self.requests.get(timeout=30)
        assert int(headers["TTL"]) > 0  # RFC 8030, section 5.2
        assert headers["Content-Encoding"] == "aes128gcm"
        self._verify(headers["Authorization"], server_key)
        return json.loads(self._decrypt(body))

    def _verify(self, authorization, server_key):
        """RFC 8292, sections 2 and 3."""
        scheme, _, rest = authorization.partition(" ")
        fields = dict(part.strip().split("=", 1) for part in rest.split(","))
        assert (scheme, fields["k"]) == ("vapid", server_key)
        signed, _, signature = fields["t"].rpartition(".")
        halves = from_text(signature)[:32], from_text(signature)[32:]
        signature = utils.encode_dss_signature(*map(int.from_bytes, halves))
        key_at(from_text(server_key)).verify(signature, signed.encode(), ec.ECDSA(hashes.SHA256()))
        header, claims = (json.loads(from_text(part)) for part in signed.split("."))
        assert (header["alg"], claims["aud"], claims["sub"]) == ("ES256", self.origin, CONTACT)
        assert 0 < claims["exp"] - time.time() <= 24 * 3600

    def _decrypt(self, body):
        """RFC 8291, sections 3.4 and 4."""

        def derive(secret, salt, info, length):
            return HKDF(hashes.SHA256(), length, salt, info).derive(secret)

        salt, length, sender, record = body[:16], body[20], body[21:86], body[86:]
        assert length == len(sender)
        shared = self._key.exchange(ec.ECDH(), key_at(sender))
        secret = derive(shared, self._auth, b"WebPush: info\0" + self._point + sender, 32)
        key = derive(secret, salt, b"Content-Encoding: aes128gcm\0", 16)
        nonce = derive(secret, salt, b"Content-Encoding: nonce\0", 12)
        padded = AESGCM(key).decrypt(nonce, record, None).rstrip(b"\0")
        assert padded.endswith(b"\2")
        return padded[:-1]
