//! The system packages that the game needs on Linux.

use std::process::Command;

use crate::process::{Outcome, run};

/// A package's name on Debian and Ubuntu, and what it is.
pub type Package = (&'static str, &'static str);

pub const PACKAGES: [Package; 8] = [
    ("libasound2-dev", "ALSA headers"),
    ("pkg-config", "pkg-config"),
    ("libvulkan1", "the Vulkan loader"),
    ("mesa-vulkan-drivers", "Mesa's Vulkan drivers"),
    ("libxkbcommon-x11-0", "xkbcommon"),
    ("libx11-xcb1", "Xlib with XCB"),
    ("libxcursor1", "Xcursor"),
    ("libxi6", "XInput"),
];

/// Installs what is missing on Debian and Ubuntu, and names the packages on other Linuxes.
///
/// A failure is reported and no more: the user may have the same libraries by other means.
pub fn install(packages: &[Package]) {
    if !cfg!(target_os = "linux") {
        return;
    }
    if !is_debian_family(&std::fs::read_to_string("/etc/os-release").unwrap_or_default()) {
        let needs = packages.iter().map(|(_, what)| *what).collect::<Vec<_>>().join(", ");
        eprintln!("Tidewright needs these from your package manager: {needs}.");
        return;
    }
    let names = packages.iter().map(|(name, _)| name);
    let format = "--showformat=${Package} ${db:Status-Status}\n";
    let statuses = output(Command::new("dpkg-query").args(["--show", format]).args(names));
    let missing = missing(packages, &statuses);
    if missing.is_empty() {
        return;
    }
    eprintln!("Installing the system packages that are missing: {}.", missing.join(", "));
    // One unreachable source fails the update, yet the others may be enough to install from.
    let _ = apt_get(&["update"]);
    if let Err(cause) =
        apt_get(&[&["install", "--yes", "--no-install-recommends"], &*missing].concat())
    {
        eprintln!("{cause}\nCarrying on. As root, run: apt-get install {}", missing.join(" "));
    }
}

fn is_debian_family(os_release: &str) -> bool {
    os_release
        .lines()
        .filter_map(|line| line.strip_prefix("ID=").or(line.strip_prefix("ID_LIKE=")))
        .any(|ids| ids.contains("debian") || ids.contains("ubuntu"))
}

fn missing(packages: &[Package], statuses: &str) -> Vec<&'static str> {
    let installed: Vec<_> = statuses.lines().filter_map(|l| l.strip_suffix(" installed")).collect();
    packages.iter().map(|(name, _)| *name).filter(|name| !installed.contains(name)).collect()
}

fn apt_get(args: &[&str]) -> Outcome {
    let is_root = output(Command::new("id").arg("-u")).trim() == "0";
    let mut command = Command::new(if is_root { "env" } else { "sudo" });
    if !is_root {
        command.arg("env");
    }
    run(command.args(["DEBIAN_FRONTEND=noninteractive", "apt-get"]).args(args))
}

fn output(command: &mut Command) -> String {
    String::from_utf8_lossy(&command.output().map(|out| out.stdout).unwrap_or_default()).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn derivatives_of_debian_count_and_others_do_not() {
        assert!(is_debian_family("NAME=\"Debian\"\nID=debian"));
        assert!(is_debian_family("ID=linuxmint\nID_LIKE=\"ubuntu debian\""));
        assert!(!is_debian_family("ID=fedora\nNAME=\"not debian\""));
    }

    #[test]
    fn removed_and_unknown_packages_are_missing() {
        let missing = missing(
            &PACKAGES,
            "libvulkan1 installed\nlibxi6 not-installed\npkg-config config-files",
        );
        assert_eq!(missing.len(), PACKAGES.len() - 1);
        assert!(!missing.contains(&"libvulkan1"));
    }
}
