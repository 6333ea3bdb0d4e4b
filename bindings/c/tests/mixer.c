/* The mixer, samples and WAV files, from C. */
#include <string.h>

#include "check.h"

enum { RATE = 11025, LEVEL = 1, FIRE = 2, PLAYER = 1 };

/* Four frames of 0x4000. */
static const uint8_t level_bytes[] = {0, 0x40, 0, 0x40, 0, 0x40, 0, 0x40};
static const QuakePcm level = {level_bytes, sizeof level_bytes, QUAKE_PCM_I16, 1, RATE};
static const QuakeListener listener = {{0, 0, 0}, {0, -1, 0}, PLAYER, 1, {255, 0, 0, 0}};

static void check_layouts(void) {
    CHECK(quake_mixer_desc_default(RATE).size == sizeof(QuakeMixerDesc));
    CHECK(sizeof(QuakeVolumes) == 16 && sizeof(QuakeSampleInfo) == 16);
    CHECK(sizeof(QuakeSound) == 32 && offsetof(QuakeSound, volume) == 24);
    CHECK(sizeof(QuakeStaticSound) == 24 && offsetof(QuakeStaticSound, level) == 16);
    CHECK(sizeof(QuakeListener) == 36 && offsetof(QuakeListener, ambient_levels) == 32);
    CHECK(sizeof(QuakeVoiceInfo) == 32 && offsetof(QuakeVoiceInfo, position) == 16);
    CHECK(offsetof(QuakePcm, encoding) == 2 * sizeof(void *) && offsetof(QuakeWav, frames) == sizeof(QuakePcm));
    CHECK(quake_mixer_desc_exact(RATE).faults ==
          (QUAKE_MIXER_FAULT_SEAM | QUAKE_MIXER_FAULT_STEP | QUAKE_MIXER_FAULT_AMBIENT | QUAKE_MIXER_FAULT_STOP |
           QUAKE_MIXER_FAULT_OFFSET | QUAKE_MIXER_FAULT_SILENT | QUAKE_MIXER_FAULT_WRAP | QUAKE_MIXER_FAULT_FORMATS));
}

/* A mixer at a master volume of 1, with the looping sample LEVEL. */
static QuakeMixer *new_mixer(void) {
    QuakeMixerDesc desc = quake_mixer_desc_default(RATE);
    QuakeMixer *mixer;
    QuakeSample *sample;
    QuakeVolumes volumes;
    CHECK_OK(quake_mixer_new(&desc, &mixer, NULL));
    CHECK_OK(quake_sample_new(&desc, &level, 0, 0, &sample, NULL));
    CHECK_OK(quake_mixer_set_sample(mixer, LEVEL, sample, NULL));
    quake_sample_free(sample);
    CHECK_OK(quake_mixer_volumes(mixer, &volumes));
    CHECK(volumes.master == 0.7f);
    volumes.master = 1;
    CHECK_OK(quake_mixer_set_volumes(mixer, &volumes));
    return mixer;
}

static size_t count_voices(const QuakeMixer *mixer) {
    size_t count;
    CHECK_OK(quake_mixer_voices(mixer, NULL, 0, &count));
    return count;
}

static void check_files(const char *folder) {
    size_t size;
    uint8_t *bytes = read_file(folder, "sound/ambience/fire1.wav", &size);
    QuakeWav wav;
    QuakeError error;
    CHECK_OK(quake_wav_parse(bytes, size, &wav, NULL));
    CHECK(wav.pcm.channels == 1 && wav.loop_source == QUAKE_LOOP_CUE && wav.loop_start < wav.frames);
    CHECK(quake_wav_parse(bytes, 12, &wav, &error) == QUAKE_ERROR_FORMAT && strstr(error.message, "fmt"));

    QuakeMixerDesc desc = quake_mixer_desc_exact(4 * wav.pcm.rate);
    QuakeSample *sample;
    QuakeSampleInfo info;
    int16_t frames[5];
    CHECK_OK(quake_sample_load(&desc, bytes, size, 1, &sample, NULL));
    CHECK_OK(quake_sample_info(sample, &info));
    CHECK(info.frames == 4 * wav.frames && info.bits == 8 && info.rate == desc.rate);
    CHECK_OK(quake_sample_read(sample, info.frames - 4, frames, 5));
    CHECK(frames[0] == frames[3] && frames[4] == 0);

    QuakeMixer *mixer = new_mixer();
    CHECK(quake_mixer_set_sample(mixer, FIRE, sample, &error) == QUAKE_ERROR_ARGUMENT && strstr(error.message, "Hz"));
    CHECK(quake_mixer_load_sample(mixer, QUAKE_NO_SAMPLE, bytes, size, NULL) == QUAKE_ERROR_ARGUMENT);
    CHECK(quake_mixer_load_sample(mixer, FIRE, bytes, 3, NULL) == QUAKE_ERROR_FORMAT);
    CHECK_OK(quake_mixer_load_sample(mixer, FIRE, bytes, size, NULL));
    free(bytes);
    CHECK_OK(quake_mixer_start_local(mixer, FIRE, NULL));
    CHECK(count_voices(mixer) == 1);
    CHECK_OK(quake_mixer_set_sample(mixer, FIRE, NULL, NULL));
    CHECK(count_voices(mixer) == 0);
    quake_sample_free(sample);
    quake_mixer_free(mixer);
}

static void check_voices(void) {
    QuakeMixer *mixer = new_mixer();
    const QuakeSound to_the_right = {LEVEL, 7, 1, {0, -256, 0}, 1, 1};
    QuakeStaticSound ahead = {LEVEL, {250, 0, 0}, 100, 1};
    const uint32_t ambients[QUAKE_AMBIENTS] = {LEVEL, QUAKE_NO_SAMPLE, QUAKE_NO_SAMPLE, QUAKE_NO_SAMPLE};
    uint32_t plays = 0;
    CHECK(quake_mixer_start(mixer, &to_the_right, &plays) == QUAKE_OK && plays);
    CHECK(quake_mixer_start_local(mixer, FIRE, &plays) == QUAKE_OK && !plays);
    CHECK(quake_mixer_add_static(mixer, &ahead, &plays) == QUAKE_OK && plays);
    CHECK_OK(quake_mixer_set_ambient_samples(mixer, ambients));
    CHECK_OK(quake_mixer_update(mixer, &listener, 0.25));

    QuakeVoiceInfo voices[3];
    size_t count;
    CHECK(quake_mixer_voices(mixer, voices, 3, &count) == QUAKE_OK && count == 3);
    CHECK(voices[0].sides[0] == 25 && voices[1].sides[1] == 379 && voices[1].end == 4 && voices[2].sides[0] == 75);
    CHECK(quake_mixer_stop(mixer, 7, 1) == QUAKE_OK && count_voices(mixer) == 2);
    CHECK(quake_mixer_stop_all(mixer) == QUAKE_OK && count_voices(mixer) == 0);
    ahead.level = 256;
    CHECK(quake_mixer_add_static(mixer, &ahead, NULL) == QUAKE_ERROR_ARGUMENT);
    quake_mixer_free(mixer);
}

static void check_outputs(void) {
    QuakeMixer *mixer = new_mixer();
    int16_t shorts[3] = {0, 0, -1};
    uint8_t bytes[2];
    float floats[2];
    int32_t ints[2];
    CHECK_OK(quake_mixer_start_local(mixer, LEVEL, NULL));
    CHECK(quake_mixer_mix_i16(mixer, shorts, 1) == QUAKE_OK && shorts[1] == 16320 && shorts[2] == -1);
    CHECK(quake_mixer_mix_u8(mixer, bytes, 1) == QUAKE_OK && bytes[1] == 191);
    CHECK(quake_mixer_mix_f32(mixer, floats, 1) == QUAKE_OK && floats[1] == 16320 / 32768.0f);
    CHECK(quake_mixer_mix_i16(mixer, shorts, SIZE_MAX) == QUAKE_ERROR_ARGUMENT);
    CHECK(quake_mixer_mix_i16(mixer, NULL, 1) == QUAKE_ERROR_POINTER);

    size_t frames;
    CHECK(quake_mixer_queue_stream(mixer, &level, &frames, NULL) == QUAKE_OK && frames == 4);
    CHECK(quake_mixer_mix_i32(mixer, ints, 1) == QUAKE_OK && ints[1] == 16320 + 16384);
    CHECK(quake_mixer_stream_frames(mixer, &frames) == QUAKE_OK && frames == 3);
    CHECK_OK(quake_mixer_clear_stream(mixer));
    CHECK(quake_mixer_stream_frames(mixer, &frames) == QUAKE_OK && frames == 0);

    uint64_t clock;
    CHECK_OK(quake_mixer_skip(mixer, UINT64_C(1) << 40));
    CHECK(quake_mixer_clock(mixer, &clock) == QUAKE_OK && clock == (UINT64_C(1) << 40) + 4);
    quake_mixer_free(mixer);
}

static void check_refusals(void) {
    QuakeMixerDesc desc = quake_mixer_desc_default(0);
    QuakeMixer *mixer = NULL;
    CHECK(quake_mixer_new(&desc, &mixer, NULL) == QUAKE_ERROR_ARGUMENT);
    desc.rate = RATE;
    desc.size -= 4;
    CHECK(quake_mixer_new(&desc, &mixer, NULL) == QUAKE_ERROR_ARGUMENT && mixer == NULL);

    const QuakeStatus with_null[] = {
        quake_wav_parse(NULL, 1, NULL, NULL),
        quake_sample_load(NULL, NULL, 0, 0, NULL, NULL),
        quake_sample_new(NULL, NULL, 0, 0, NULL, NULL),
        quake_sample_info(NULL, NULL),
        quake_sample_read(NULL, 0, NULL, 0),
        quake_mixer_new(NULL, NULL, NULL),
        quake_mixer_volumes(NULL, NULL),
        quake_mixer_set_volumes(NULL, NULL),
        quake_mixer_set_sample(NULL, 0, NULL, NULL),
        quake_mixer_load_sample(NULL, 0, NULL, 0, NULL),
        quake_mixer_start(NULL, NULL, NULL),
        quake_mixer_start_local(NULL, 0, NULL),
        quake_mixer_add_static(NULL, NULL, NULL),
        quake_mixer_stop(NULL, 0, 0),
        quake_mixer_stop_all(NULL),
        quake_mixer_set_ambient_samples(NULL, NULL),
        quake_mixer_update(NULL, &listener, 0),
        quake_mixer_voices(NULL, NULL, 0, NULL),
        quake_mixer_mix_i16(NULL, NULL, 0),
        quake_mixer_mix_u8(NULL, NULL, 0),
        quake_mixer_mix_f32(NULL, NULL, 0),
        quake_mixer_mix_i32(NULL, NULL, 0),
        quake_mixer_skip(NULL, 0),
        quake_mixer_clock(NULL, NULL),
        quake_mixer_queue_stream(NULL, &level, NULL, NULL),
        quake_mixer_stream_frames(NULL, NULL),
        quake_mixer_clear_stream(NULL),
    };
    for (size_t call = 0; call < sizeof with_null / sizeof *with_null; call++) {
        CHECK(with_null[call] == QUAKE_ERROR_POINTER);
    }
    quake_mixer_free(NULL);
    quake_sample_free(NULL);
}

int main(int argc, char **argv) {
    CHECK(argc == 2);
    check_layouts();
    check_files(argv[1]);
    check_voices();
    check_outputs();
    check_refusals();
    return EXIT_SUCCESS;
}
