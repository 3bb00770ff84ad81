// Salt & Light: the scene as it is lit, on film.

fn paint(subject: Subject) -> vec3f {
    return lit_with_air(subject, subject.lit);
}

fn finish(print: Print) -> vec3f {
    return filmed(sharpened(print) + print.glow, print.uv);
}
