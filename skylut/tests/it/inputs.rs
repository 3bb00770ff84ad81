//! What is refused, and what is rebuilt.

use skylut::glam::camera::rh::proj::directx;
use skylut::glam::{Mat4, Quat, Vec2, Vec3};
use skylut::*;
use testkit::gpu;

use crate::rig::*;

type Spoil<T> = (&'static str, fn(&mut T));

#[test]
fn a_bad_atmosphere_is_refused_by_name() {
    let spoils: [Spoil<Atmosphere>; 7] = [
        ("planet_radius", |a| a.planet_radius = Metres(6360.0)),
        ("height", |a| a.height = Metres(-1.0)),
        ("ground_albedo", |a| a.ground_albedo.z = 1.01),
        ("sunlight", |a| a.sunlight.0.x = f32::INFINITY),
        ("rayleigh.scattering", |a| a.rayleigh.scattering.0.y = f32::NAN),
        ("mie.asymmetry", |a| a.mie.asymmetry.x = 1.0),
        ("ozone.half_width", |a| a.ozone.half_width = Metres(0.0)),
    ];
    let mut rig = rig();
    for (field, spoil) in spoils {
        let mut atmosphere = Atmosphere::MARS;
        spoil(&mut atmosphere);
        for error in
            [Sky::new(&gpu().device, atmosphere).err(), rig.sky.set_atmosphere(atmosphere).err()]
        {
            assert!(
                matches!(error, Some(InputError::OutOfRange { name, .. }) if name == field),
                "{error:?}"
            );
        }
    }
    assert_eq!(*rig.sky.atmosphere(), Atmosphere::EARTH_CLEAR);
}

#[test]
fn bad_conditions_are_refused_by_name_and_change_nothing() {
    let spoils: [Spoil<Conditions>; 9] = [
        ("sun", |c| c.sun = Vec3::ZERO),
        ("moon.direction", |c| c.moon = Some(Moon::new(Vec3::NAN, 1.0))),
        ("moon.lit", |c| c.moon = Some(Moon::new(Vec3::Y, 1.5))),
        ("stars", |c| c.stars = Quat::NAN),
        ("time", |c| c.time = Seconds(f32::INFINITY)),
        ("clouds.cumulus.cover", |c| c.clouds.cumulus.cover = -0.1),
        ("clouds.cirrus.wind", |c| c.clouds.cirrus.wind_m_per_s = Vec2::NAN),
        ("exposure", |c| c.exposure = Exposure::Fixed(0.0)),
        ("graduated_filter", |c| c.graduated_filter = 2.0),
    ];
    let mut rig = rig();
    rig.set(bare(20.0));
    for (field, spoil) in spoils {
        let mut conditions = bare(-10.0);
        spoil(&mut conditions);
        let error = rig.try_set(conditions).unwrap_err().to_string();
        assert!(error.starts_with(field), "{error}");
    }
    assert_eq!(rig.try_set(bare(20.0)), Ok(Rebuilt::default()));
}

#[test]
fn a_bad_view_is_refused() {
    let rig = rig();
    let prepare = |view| gpu().run(|encoder| rig.background.prepare(&gpu().queue, encoder, &view));
    for matrix in [Mat4::ZERO, Mat4::NAN, directx::orthographic(-1.0, 1.0, -1.0, 1.0, 0.1, 9.0)] {
        assert_eq!(prepare(View::new(matrix, 64, 64)), Err(InputError::NotAPerspective));
    }
    let lens = directx::perspective(1.0, 1.0, 0.1, 100.0);
    assert!(matches!(
        prepare(View::new(lens, 64, 0)),
        Err(InputError::OutOfRange { name: "size.y", .. })
    ));
    assert_eq!(prepare(View::new(lens, 65_536, 1)), Ok(()));
}

#[test]
fn only_tables_whose_inputs_changed_are_rebuilt() {
    let mut rig = rig();
    rig.set(bare(20.0));
    let rebuilt = |rig: &mut Rig, conditions| {
        let Rebuilt { noise, atmosphere, sky_view, lighting, .. } =
            rig.try_set(conditions).unwrap();
        [noise, atmosphere, sky_view, lighting].map(u8::from)
    };
    let cloudy = Conditions { clouds: Clouds::FAIR, ..bare(21.0) };
    assert_eq!(rebuilt(&mut rig, Conditions { time: Seconds(5.0), ..bare(20.0) }), [0, 0, 0, 0]);
    assert_eq!(rebuilt(&mut rig, bare(21.0)), [0, 0, 1, 1]);
    assert_eq!(rebuilt(&mut rig, cloudy), [0, 0, 0, 1]);
    assert_eq!(rebuilt(&mut rig, Conditions { time: Seconds(5.0), ..cloudy }), [0, 0, 0, 1]);
    assert_eq!(
        rebuilt(&mut rig, Conditions { exposure: Exposure::Fixed(1e-5), ..cloudy }),
        [0, 0, 0, 1]
    );
    rig.sky.set_atmosphere(Atmosphere::MARS).unwrap();
    assert_eq!(rebuilt(&mut rig, cloudy), [0, 1, 1, 1]);
}

#[test]
fn the_sky_does_not_depend_on_what_came_before() {
    let mut rig = rig();
    let dusk = Conditions::new(towards(-9.0, 70.0));
    let mut after = |earlier| rig.set(earlier).set(dusk).draw(towards(15.0, 90.0), 60.0);
    assert!(after(bare(50.0)) == after(Conditions { exposure: Exposure::Fixed(1.0), ..dusk }));
}
