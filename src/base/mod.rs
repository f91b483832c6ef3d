//! What every other module uses: ids, errors, time, chance, languages, secrets, tasks and metrics.

mod button_data;
mod choice;
mod clock;
mod code;
mod day;
mod error;
mod i18n;
mod id;
mod lanes;
mod limit;
mod load;
mod metrics;
mod refusal;
mod rng;
mod start_link;
mod tasks;
mod threads;
mod zone;

pub use day::Day;
pub use error::Error;
pub use i18n::{Arg, Lang, Phrase};
pub use id::PlayerId;
pub use load::{Load, Secret};
pub use refusal::Refusal;
pub use rng::Rng;
pub use zone::TimeOfDay;

pub(crate) use button_data::{Press, Pressed};
pub(crate) use choice::{Listed, find_label, leading_number, number_choices};
pub(crate) use clock::{Clock, DAY, HOUR, MINUTE, Millis, SECOND, back_off, millis, system_time};
pub(crate) use code::{new_code, read_code};
pub(crate) use i18n::{Catalog, fold};
pub(crate) use id::{Address, BoardId, ChatKey, SessionId};
pub(crate) use lanes::{Lanes, Pushed};
pub(crate) use limit::{Limiter, Pace, Rate};
pub(crate) use load::{KeyValues, MAX_CREDENTIAL_BYTES};
pub(crate) use metrics::{Fault, Metrics, VERSION};
pub(crate) use start_link::StartLink;
pub(crate) use tasks::{Tasks, blocking, guarded, parallel_jobs};
pub(crate) use threads::{Subject, Threads};
pub(crate) use zone::{find_zone, zone_name};
