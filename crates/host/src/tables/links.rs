//! The links by which friends can come, and their QR codes.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use axum::http::Uri;
use qrcode::render::{svg, unicode};
use qrcode::{EcLevel, QrCode};

pub struct Links {
    /// The likeliest is first. Each ends in a slash.
    pub all: Vec<String>,
    /// Whether only this machine can open them.
    pub are_local: bool,
}

impl Links {
    pub(super) fn new(address: SocketAddr, public: Option<Uri>) -> Self {
        if let Some(public) = public {
            return Self { all: vec![format!("{}/", public.to_string().trim_end_matches('/'))], are_local: false };
        }
        let mut addresses = if address.ip().is_unspecified() { on_networks() } else { vec![address.ip()] };
        addresses.extend(addresses.is_empty().then_some(IpAddr::from(Ipv4Addr::LOCALHOST)));
        let link = |&ip: &IpAddr| format!("http://{}/", SocketAddr::new(ip, address.port()));
        Self { all: addresses.iter().map(link).collect(), are_local: addresses[0].is_loopback() }
    }

    /// The one that this visitor came by, unless that works only on this machine.
    pub(super) fn for_visitor(&self, host: &str) -> &str {
        self.all.iter().find(|link| **link == format!("http://{host}/")).unwrap_or(&self.all[0])
    }

    /// The first link, in characters. Those that are drawn are its light squares.
    pub fn drawn(&self) -> String {
        let draw = |code: QrCode| {
            code.render().dark_color(unicode::Dense1x2::Light).light_color(unicode::Dense1x2::Dark).build()
        };
        code(&self.all[0]).map(draw).unwrap_or_default()
    }
}

pub(super) fn picture(link: &str) -> Option<String> {
    Some(code(link)?.render::<svg::Color>().min_dimensions(200, 200).build())
}

fn code(link: &str) -> Option<QrCode> {
    QrCode::with_error_correction_level(link, EcLevel::L).ok()
}

/// A home's network is most often 192.168, and a virtual machine's or a container's 172. The adapters that
/// VMware and VirtualBox add are 192.168 too, and there this machine is number 1, which at home is the router.
fn on_networks() -> Vec<IpAddr> {
    let short = |interface: if_addrs::Interface| if let IpAddr::V4(ip) = interface.ip() { Some(ip) } else { None };
    let mut all: Vec<Ipv4Addr> = if_addrs::get_if_addrs().unwrap_or_default().into_iter().filter_map(short).collect();
    all.retain(|ip| !ip.is_loopback() && !ip.is_link_local());
    all.sort_by_key(|ip| {
        let kind = [192, 10, 172].iter().position(|&first| ip.is_private() && ip.octets()[0] == first);
        (ip.octets()[3] == 1, kind.unwrap_or(3))
    });
    all.into_iter().map(IpAddr::from).collect()
}

/// Reads the address at which a proxy shows the host.
pub fn public_url(written: &str) -> Option<Uri> {
    let is_plain = |url: &Uri| {
        matches!(url.scheme_str(), Some("http" | "https")) && url.query().is_none() && !written.contains(['@', '#'])
    };
    written.parse().ok().filter(is_plain)
}
