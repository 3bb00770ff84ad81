//! Every linked shader is valid, and lays its structs out as Rust does.

use testkit::{Shader, assert_layout};

use crate::account::AccountWords;
use crate::edit::EditWords;
use crate::field::{Params, Substep};
use crate::ledger::{LEDGER_OFFSET, LedgerWords, TILE_BYTES, TILES_OFFSET};
use crate::query::Query;
use crate::rules::{Ratio, Rules};
use crate::surface::Refresh;
use crate::wgsl;

#[test]
fn the_exported_modules_link_together() {
    let shader = Shader::validate("exported", &[wgsl::SAMPLE, wgsl::EXCHANGE].concat());
    assert_layout!(
        shader,
        "SandParams",
        Params {
            size,
            tiles,
            edge_kinds,
            edge_levels,
            edge_samples,
            seas,
            cell,
            braked_depth,
            epoch,
            awake_since,
            wake_all,
            tile_run,
            weather_colour,
            spill_account,
            account_count,
            edit_tile_first,
            edit_tile_count,
            transfer_first,
            transfer_end,
        }
    );
}

#[test]
fn the_books_agree() {
    let shader = Shader::validate("absorb", wgsl::ABSORB);
    assert_layout!(
        shader,
        "SandAccount",
        AccountWords { balance, moisture, bottomless, exposure, unused }
    );
    let (_, members) = shader.layout("SandBooks");
    let water = LEDGER_OFFSET as usize + std::mem::offset_of!(LedgerWords, water);
    for member in
        [("accounts", LEDGER_OFFSET as usize), ("totals", water), ("tiles", TILES_OFFSET as usize)]
    {
        assert!(members.contains(&member), "{member:?} is not in {members:?}");
    }
    assert_eq!(shader.layout("SandTile").0 as u64, TILE_BYTES);
}

#[test]
fn the_rules_agree() {
    let shader = Shader::validate("weather", wgsl::WEATHER);
    assert_layout!(shader, "SandRatio", Ratio { mantissa, shift, half, unused });
    assert_layout!(
        shader,
        "Rules",
        Rules {
            gravity,
            velocity_head,
            slide,
            friction,
            share_of_deepest,
            speed_from_courant,
            speed_from_rise,
            lean,
            sea_fade,
            load,
            scour,
            fluidise,
            unpack,
            deepest,
            viscous_drag,
            form_drag,
            gentle_drop,
            calm_speed,
            resistance,
            dry_drop,
            least_drop,
            damp_gain,
            flooded_gain,
            packed_gain,
            packed_flooded_gain,
            slide_response,
            slide_most,
            slide_memory_shift,
            wetting,
            saturating,
            slurry_packing,
            rain,
            evaporation,
            soak,
            seep,
            table,
            drying,
            rain_wetting,
            draining,
            table_wetting,
            slaking,
            set_packing,
            wick_share,
            wick_cells,
            tallest_cliff,
            rings,
        }
    );
}

#[test]
fn each_pass_agrees() {
    let undo = Shader::validate("undo", wgsl::UNDO);
    assert!(undo.layout("Record").1.contains(&("words", crate::undo::PREAMBLE_BYTES as usize)));
    for step in [wgsl::STEP_AT_ONCE, wgsl::STEP_BY_ROWS] {
        assert_layout!(Shader::validate("step", step), "Substep", Substep { index, progress });
    }
    assert_layout!(
        Shader::validate("edit", wgsl::EDIT),
        "Edit",
        EditWords {
            centre,
            direction,
            reach,
            mask_size,
            volume,
            kind,
            account,
            link,
            softness,
            amount,
            height,
            packing,
            unused,
        }
    );
    assert_layout!(
        Shader::validate("query", wgsl::QUERY),
        "Query",
        Query { low, high, count, since, above, reach, has_baseline, everything }
    );
    assert_layout!(
        Shader::validate("surface", wgsl::SURFACE),
        "Refresh",
        Refresh { since, everything, metres_per_second, steps_per_second }
    );
}
