//! The files that options name, and requests: a track record, a case, weights and JSON.
#![no_main]

use repliq::request::Request;
use repliq::{AssessOptions, ReplicationOptions, TrackRecord, WeighOptions, figure, typed};
use repliq_fuzz::sound;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(record) = TrackRecord::from_json(text) {
        assert_eq!(TrackRecord::from_json(&record.to_json()).as_ref(), Ok(&record));
        let track = Some(record.into());
        let options = AssessOptions { track: track.clone(), ..Default::default() };
        for result in ["z = 0", "z = 2.5", "z = 1e15"] {
            sound::answer(&repliq::assess(result, &options).unwrap());
        }
        let options = ReplicationOptions { track, ..Default::default() };
        sound::answer(&repliq::plan_replication("z = 2.5", &options).unwrap());
    }
    let options = WeighOptions { explain: true, target: None };
    if let Ok(weighing) = repliq::weigh(text, &options) {
        sound::answer(&weighing);
        sound::shown(&options.report(&weighing), &figure::weigh(&weighing), text);
    }
    // One line would be looked for as the name of a file.
    if text.trim().contains('\n') && !text.contains(['{', '[']) {
        let options = AssessOptions { prior: typed::prior(text).ok(), ..Default::default() };
        repliq::assess("b = 0.5, SE = 0.2", &options).iter().for_each(sound::answer);
    }
    let opens_no_file = |request: &Request| {
        let has = |name| request.options.contains_key(name);
        request.command == "assess" && !has("prior") && !has("track")
    };
    if let Some(request) = Request::from_json(text).ok().filter(opens_no_file) {
        let reply = repliq::request::reply(request.run());
        serde_json::from_str::<serde_json::Value>(&reply).unwrap();
    }
});
