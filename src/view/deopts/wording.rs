//! Why a place cannot be told.

use crate::v8::deopts::joined::Joined;
use crate::v8::deopts::locate::Location;
use crate::v8::deopts::log::Event;
use crate::view::words::list;

pub fn called(name: &str) -> &str {
    if name.is_empty() { "(anonymous)" } else { name }
}

pub fn doubt(joined: &Joined, event: &Event, depth: usize, location: &Location) -> Option<String> {
    let frame = event.frames.get(depth);
    let name = called(&frame.map_or(&event.function, |frame| &frame.function).name);
    let releases: Vec<_> = joined.releases.iter().map(ToString::to_string).collect();
    let is_in_node = event.places.get(depth).is_some_and(|place| place.is_in_node());
    Some(match location {
        Location::Found(_) => return None,
        Location::NothingToSearch | Location::NoSuchName if is_in_node => {
            "This is Node's own code.".to_owned()
        }
        Location::NothingToSearch => {
            "Give the source or its bytecode too, to see the instruction.".to_owned()
        }
        Location::NoSuchName => format!("The files given have no function called {name}."),
        Location::Mismatch => format!(
            "The log does not fit {name} as compiled for V8 {}. The source may have changed since, or the log may be from another release or kind of file.",
            releases.join(" or ")
        ),
        Location::Several(sites)
            if sites.iter().any(|it| it.function.version != sites[0].function.version) =>
        {
            format!(
                "The offset is another instruction in each of V8 {}, and the log does not say which wrote it. Choose the release.",
                list(&releases)
            )
        }
        Location::Several(_) => format!("Several functions called {name} fit the log."),
        Location::MaybeInlined(_) => format!(
            "The offset may be that of a function inlined in {name}, and this log does not say. One from --trace-deopt-verbose does."
        ),
    })
}
