use plyward_game::Random;

const AWKWARD: &[&[u8]] = &[
    b"0",
    b"-1",
    b"1",
    b"255",
    b"256",
    b"65536",
    b"4294967295",
    b"9223372036854775807",
    b"18446744073709551615",
    b"1e308",
    b"NaN",
    b"inf",
    b" ",
    b"\n",
    b"\r",
    b"\t",
    b"\0",
    b"\xff",
    b"\xef\xbb\xbf",
    b"\xc3\xa9",
    b"\\",
    b"\"",
    b"(",
    b")",
    b"[",
    b"]",
    b"{",
    b";",
    b"/",
    b",",
    b"=",
    b":",
];

/// Endless damaged copies of `samples`, the same for the same `seed`.
pub fn mutations(samples: &[&[u8]], seed: u64) -> impl Iterator<Item = Vec<u8>> {
    let mut random = Random::new(seed);
    std::iter::repeat_with(move || {
        let mut bytes = samples[random.below(samples.len())].to_vec();
        (0..random.below(4)).for_each(|_| mutate(&mut bytes, samples, &mut random));
        bytes
    })
}

fn mutate(bytes: &mut Vec<u8>, samples: &[&[u8]], random: &mut Random) {
    let start = random.below(bytes.len() + 1);
    let word = bytes[start..].iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
    let end = bytes.len().min(start + [0, 1, word, random.below(20)][random.below(4)]);
    let donor = samples[random.below(samples.len())];
    let piece = &donor[random.below(donor.len())..];
    let replacement = match random.below(6) {
        0 => Vec::new(),
        1 => vec![random.bits() as u8],
        2 => bytes[start..end].repeat(random.below(40)),
        3 => piece[..random.below(piece.len().min(30) + 1)].to_vec(),
        4 => piece.iter().copied().take(1).collect(),
        _ => AWKWARD[random.below(AWKWARD.len())].to_vec(),
    };
    bytes.splice(start..end, replacement);
}
