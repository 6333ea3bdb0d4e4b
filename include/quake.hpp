// libquake for C++17: handles that free themselves, errors as exceptions, and spans. The functions are quake.h's.
// SPDX-License-Identifier: GPL-2.0-or-later
//
//     auto map = quake::make<QuakeCollisionMap>(quake_collision_map_load, quake::Span(bytes), QUAKE_SIMD_AUTO);
//     auto info = quake::get<QuakeCollisionMapInfo>(quake_collision_map_info, map);
#ifndef QUAKE_HPP
#define QUAKE_HPP

#include <cstddef>
#include <iterator>
#include <memory>
#include <stdexcept>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>

#include "quake.h"

namespace quake {

// Frees any handle.
struct Free {
    void operator()(QuakeBrushModel *handle) const noexcept { quake_brush_model_free(handle); }
    void operator()(QuakeBsp *handle) const noexcept { quake_bsp_free(handle); }
    void operator()(QuakeBspBrushes *handle) const noexcept { quake_bsp_brushes_free(handle); }
    void operator()(QuakeCollisionMap *handle) const noexcept { quake_collision_map_free(handle); }
    void operator()(QuakeCollisionWorld *handle) const noexcept { quake_collision_world_free(handle); }
    void operator()(QuakeDemo *handle) const noexcept { quake_demo_free(handle); }
    void operator()(QuakeDisplay *handle) const noexcept { quake_display_free(handle); }
    void operator()(QuakeDoom *handle) const noexcept { quake_doom_free(handle); }
    void operator()(QuakeDoomTextures *handle) const noexcept { quake_doom_textures_free(handle); }
    void operator()(QuakeEntities *handle) const noexcept { quake_entities_free(handle); }
    void operator()(QuakeHull *handle) const noexcept { quake_hull_free(handle); }
    void operator()(QuakeMdl *handle) const noexcept { quake_mdl_free(handle); }
    void operator()(QuakeMesh *handle) const noexcept { quake_mesh_free(handle); }
    void operator()(QuakeMixer *handle) const noexcept { quake_mixer_free(handle); }
    void operator()(QuakePak *handle) const noexcept { quake_pak_free(handle); }
    void operator()(QuakeQ2Bsp *handle) const noexcept { quake_q2_bsp_free(handle); }
    void operator()(QuakeQ2Cin *handle) const noexcept { quake_q2_cin_free(handle); }
    void operator()(QuakeQ2Map *handle) const noexcept { quake_q2_map_free(handle); }
    void operator()(QuakeQ2Md2 *handle) const noexcept { quake_q2_md2_free(handle); }
    void operator()(QuakeQ2Pcx *handle) const noexcept { quake_q2_pcx_free(handle); }
    void operator()(QuakeQ2Portals *handle) const noexcept { quake_q2_portals_free(handle); }
    void operator()(QuakeQ2Sp2 *handle) const noexcept { quake_q2_sp2_free(handle); }
    void operator()(QuakeRenderMap *handle) const noexcept { quake_render_map_free(handle); }
    void operator()(QuakeRenderModel *handle) const noexcept { quake_render_model_free(handle); }
    void operator()(QuakeRenderer *handle) const noexcept { quake_renderer_free(handle); }
    void operator()(QuakeSample *handle) const noexcept { quake_sample_free(handle); }
    void operator()(QuakeSkybox *handle) const noexcept { quake_skybox_free(handle); }
    void operator()(QuakeSpr *handle) const noexcept { quake_spr_free(handle); }
    void operator()(QuakeStatics *handle) const noexcept { quake_statics_free(handle); }
    void operator()(QuakeTga *handle) const noexcept { quake_tga_free(handle); }
    void operator()(QuakeWad *handle) const noexcept { quake_wad_free(handle); }
};

// Owns a handle. If its loader borrows the file's bytes, they must outlive it.
template <class T> using Handle = std::unique_ptr<T, Free>;

// A call that failed. `what()` gives the cause in words.
class Error : public std::runtime_error {
public:
    Error(QuakeStatus status, const char *message) : std::runtime_error(message), status_(status) {}

    // One of the QUAKE_ERROR_* values.
    QuakeStatus status() const noexcept { return status_; }

private:
    QuakeStatus status_;
};

// Borrowed elements in a row: of an array, a vector, a std::span or a QuakeBytes.
template <class T> class Span {
public:
    constexpr Span() noexcept = default;
    constexpr Span(T *data, std::size_t size) noexcept : data_(data), size_(size) {}
    constexpr Span(QuakeBytes bytes) noexcept : Span(bytes.data, bytes.size) {}
    template <class Range, class = decltype(std::data(std::declval<Range &>()))>
    constexpr Span(Range &range) : Span(std::data(range), std::size(range)) {}

    constexpr T *data() const noexcept { return data_; }
    constexpr std::size_t size() const noexcept { return size_; }
    constexpr bool empty() const noexcept { return size_ == 0; }
    constexpr T *begin() const noexcept { return data_; }
    constexpr T *end() const noexcept { return data_ + size_; }
    constexpr T &operator[](std::size_t index) const noexcept { return data_[index]; }

private:
    T *data_ = nullptr;
    std::size_t size_ = 0;
};

template <class Range> Span(Range &) -> Span<std::remove_pointer_t<decltype(std::data(std::declval<Range &>()))>>;
Span(QuakeBytes) -> Span<const uint8_t>;

// A name or a value inside a file.
inline std::string_view text(QuakeBytes bytes) noexcept {
    return {reinterpret_cast<const char *>(bytes.data), bytes.size};
}

// Stands for a `T **` output. At the end of the statement, the handle takes over what was written, if anything was.
template <class T> class Out {
public:
    explicit Out(Handle<T> &owner) noexcept : owner_(owner) {}
    Out(const Out &) = delete;
    Out &operator=(const Out &) = delete;
    ~Out() {
        if (written_) owner_.reset(written_);
    }

    operator T **() const noexcept { return &written_; }

private:
    Handle<T> &owner_;
    mutable T *written_ = nullptr;
};

namespace detail {

// The C arguments that one C++ argument stands for.
template <class T> auto lower(T value) { return std::tuple<T>(value); }
template <class T> auto lower(const Handle<T> &handle) { return std::tuple<T *>(handle.get()); }
template <class T> auto lower(const Out<T> &out) { return std::tuple<T **>(static_cast<T **>(out)); }
template <class T> auto lower(Span<T> span) { return std::tuple<T *, std::size_t>(span.data(), span.size()); }

}  // namespace detail

// Calls a function of quake.h, and throws an Error if it fails. A Handle stands for its pointer, and a Span for a
// pointer and a count. Leave out a last `QuakeError *`.
template <class... Parameters, class... Arguments>
void call(QuakeStatus (*function)(Parameters...), Arguments &&...arguments) {
    auto lowered = std::tuple_cat(detail::lower(arguments)...);
    if constexpr (std::tuple_size_v<decltype(lowered)> == sizeof...(Parameters)) {
        QuakeStatus status = std::apply(function, lowered);
        if (status != QUAKE_OK) throw Error(status, quake_status_message(status));
    } else {
        static_assert(std::is_same_v<std::tuple_element_t<sizeof...(Parameters) - 1, std::tuple<Parameters...>>,
                                     QuakeError *>,
                      "wrong number of arguments");
        QuakeError error;
        QuakeStatus status = std::apply(function, std::tuple_cat(lowered, std::tuple(&error)));
        if (status != QUAKE_OK) throw Error(status, error.message);
    }
}

// The quake_mixer_mix_* functions count frames, so they take no Span: in stereo they would overrun it.
template <class Value, class Mixer, class Values>
void call(QuakeStatus (*)(QuakeMixer *, Value *, std::size_t), Mixer &&, Values &&) = delete;

// As `call`, and returns the function's last output, which is one `T`.
template <class T, class Function, class... Arguments>
[[nodiscard]] T get(Function function, Arguments &&...arguments) {
    T value{};
    quake::call(function, arguments..., &value);
    return value;
}

// As `get`, for a new handle.
template <class T, class Function, class... Arguments>
[[nodiscard]] Handle<T> make(Function function, Arguments &&...arguments) {
    return Handle<T>(quake::get<T *>(function, arguments...));
}

}  // namespace quake

#endif
