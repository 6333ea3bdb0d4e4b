// quake.hpp: ownership, errors and spans. AddressSanitizer reports a handle that leaks or is freed twice.
#include <algorithm>
#include <array>
#include <fstream>
#include <string>
#include <vector>

#include "../c/tests/check.h"
#include "quake.hpp"

using Bytes = std::vector<uint8_t>;

template <class Action> static quake::Error error_of(Action action) {
    try {
        action();
    } catch (const quake::Error &error) {
        return error;
    }
    return {QUAKE_OK, ""};
}

static void check_handles(const Bytes &file) {
    auto map = quake::make<QuakeCollisionMap>(quake_collision_map_load, quake::Span(file), QUAKE_SIMD_AUTO);
    auto moved = std::move(map);
    CHECK(quake::get<QuakeCollisionMapInfo>(quake_collision_map_info, moved).model_count > 1);

    // These belong to the map, so they are plain pointers.
    auto world = quake::get<const QuakeBrushModel *>(quake_collision_map_model, moved, 0);
    auto hull = quake::get<const QuakeHull *>(quake_brush_model_hull, world, 0);
    const float outside[3] = {0, 0, -4000};
    CHECK(quake::get<QuakeContents>(quake_hull_contents, hull, outside) == QUAKE_CONTENTS_SOLID);
}

static void check_outputs(const Bytes &file) {
    auto bsp = quake::make<QuakeBsp>(quake_bsp_load, quake::Span(file));
    auto lump = quake::get<QuakeBytes>(quake_bsp_lump, bsp, QUAKE_BSP_LUMP_ENTITIES);
    CHECK(quake::text(lump).find("worldspawn") != std::string_view::npos);

    quake::Handle<QuakeEntities> entities;
    CHECK(quake::get<size_t>(quake_entities_load, quake::Span(lump), quake::Out(entities)) > 1);
    size_t count;
    CHECK_OK(quake_entities_load(lump.data, lump.size, quake::Out(entities), &count, nullptr));
    // A failure leaves the handle as it was.
    CHECK(quake_entities_load(nullptr, 1, quake::Out(entities), &count, nullptr) == QUAKE_ERROR_POINTER);

    char name[16];
    quake::call(quake_entities_text, entities, 0, "classname", quake::Span(name));
    CHECK(std::string(name) == "worldspawn");
}

static void check_errors(const Bytes &file) {
    QuakeError cause;
    QuakeBsp *unused;
    CHECK(quake_bsp_load(file.data(), 9, &unused, &cause) == QUAKE_ERROR_FORMAT);
    auto cut = error_of([&] { return quake::make<QuakeBsp>(quake_bsp_load, quake::Span(file.data(), 9)); });
    CHECK(cut.status() == QUAKE_ERROR_FORMAT && std::string(cut.what()) == cause.message);

    auto empty = error_of([] { return quake::get<QuakeBspInfo>(quake_bsp_info, quake::Handle<QuakeBsp>()); });
    CHECK(empty.status() == QUAKE_ERROR_POINTER && std::string(empty.what()) == quake_status_message(empty.status()));
}

// Whether `call` accepts a mixing function with these arguments.
template <class Void, class... Arguments> constexpr bool can_mix = false;
template <class... Arguments>
constexpr bool can_mix<decltype(quake::call(quake_mixer_mix_u8, std::declval<Arguments>()...)), Arguments...> = true;
static_assert(can_mix<void, QuakeMixer *, uint8_t *, size_t> && !can_mix<void, QuakeMixer *, quake::Span<uint8_t>>);

static void check_spans() {
    auto desc = quake_mixer_desc_default(11025);
    auto mixer = quake::make<QuakeMixer>(quake_mixer_new, &desc);
    std::array<uint8_t, 6> sound{};
    quake::Span<uint8_t> span = sound;
    quake::call(quake_mixer_mix_u8, mixer, span.data(), span.size() / desc.channels);
    CHECK(std::count(span.begin(), span.end(), 128) == 6 && &span[4] == &sound[4]);
    quake::Span<const uint8_t> constant = span;
    CHECK(constant.data() == sound.data() && quake::Span<int>().empty());
}

int main(int argc, char **argv) {
    CHECK(argc == 2);
    std::ifstream stream(std::string(argv[1]) + "/maps/sample.bsp", std::ios::binary);
    const Bytes file(std::istreambuf_iterator<char>(stream), {});
    check_handles(file);
    check_outputs(file);
    check_errors(file);
    check_spans();
}
