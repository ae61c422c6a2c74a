#include "write/first_release.h"

#include "base/hash.h"
#include "base/map.h"
#include "lex/token.h"
#include "tables/templates.h"

/* Of its support headers under the default settings, and of cuda_to_hip.h without a tree's part. */
static const Hash headers[] = {
    0x018143ae02b54018, 0x028cb8723d5cb825, 0x0429a560a5ed15f8, 0x04367fad287c9ae6,
    0x071ba9a8185bccda, 0x082aea147c124ca6, 0x08545ee922355b54, 0x0bca85325e25b7c6,
    0x0e0714e26d2e2a26, 0x0e9d5c47e1a2da53, 0x13304bb233346375, 0x1473218311bd223a,
    0x151fea143dd5d436, 0x155083cfe1e0e6a8, 0x171ae37ea5d32c13, 0x187cee61cfb916d1,
    0x19ba8954bdde4543, 0x1c4b88781a65b2da, 0x1c7ce2f5bfe693dd, 0x1cb9f7215a5da5ea,
    0x1d95aa51bd3e56bc, 0x1ec0220ef1a8efc5, 0x1ed39a2074f00b5f, 0x1faad95174373029,
    0x1feb5555c9388aae, 0x233c4d9abe2485f8, 0x240253b0c7d01e2b, 0x2526cc912b4c0332,
    0x278a796ca5c4b310, 0x296a2c8c15f37450, 0x2b99b319d2a5d44f, 0x2f184303dae79888,
    0x2f67681fc98871ff, 0x3134bf539e61e7a6, 0x316afc3dd1d1d800, 0x32edbc42d1843897,
    0x336e139bb5a4e57e, 0x3412709691ff2050, 0x3588ed4a02696700, 0x36c093fdbfb8e8e7,
    0x3a73030ff67e99d8, 0x3ab3a651e929ea84, 0x3c4f875c431a46e0, 0x3df70293e55ed825,
    0x3fb749e0417989f7, 0x40d2b5bc58d1323b, 0x4239057510aa36ff, 0x43940b8684804f41,
    0x45e1415e96c16242, 0x4b0f67da75de6cce, 0x4b8f9625fae3c7d1, 0x4bd40322fd506aa0,
    0x4cdfef21499b3e56, 0x4d20761bee956825, 0x4d75f735493098e8, 0x4ddaa10984b08de4,
    0x4de284cdea3d0022, 0x51bfe4d23a9eaf58, 0x524de5477949e160, 0x5357ffa4e9995541,
    0x5418cfe7d73b602a, 0x5583230e2cfe82e0, 0x5796745e8e617c98, 0x589af0875ad36edf,
    0x59172aa15ce6b0d9, 0x59f348edc40a0fa2, 0x5a1abaf07e435f5a, 0x5cc2c710ac8bc20b,
    0x5d5f9440e28ff932, 0x5d93bfd119d3ab69, 0x5eb57924835d6d92, 0x5efe3e3d044e7925,
    0x6544009039e64503, 0x662ea28cd93ed59d, 0x66ff0a7163e23ab0, 0x683e4c449ec5a4fd,
    0x69534209cb3082f8, 0x69fa84476b482482, 0x6a9314525d85b400, 0x6e5979f478efe32e,
    0x6f34b987f5806583, 0x71ce687c25311117, 0x72122268ea23d741, 0x726a11480cc5c3fc,
    0x7297b1a3716f9ebd, 0x77dbe93c304e8f9f, 0x7c27e96b4d66e0d2, 0x7c8334f203aae51c,
    0x7d505eede3300b54, 0x7e1059b5757ec26b, 0x7faa94dcf387ac62, 0x8066c19a2f9b09fb,
    0x80c15b1b11a491fc, 0x80c236ca52b30ea6, 0x82594c4428539936, 0x829d997945d7c052,
    0x83590f90d9769a6a, 0x85447f75d00835cb, 0x854e5f98dc59d22e, 0x86f503a85101947e,
    0x8ac2b54dc6f8fa70, 0x8c91f70b63c55146, 0x8caaa45303b50386, 0x8cb885e79137c966,
    0x8ce7a20370c5acc9, 0x8d0e4cd379960fad, 0x8dd189a9811101f3, 0x8edcbb22b5964f4d,
    0x8f55069fdf4f84a7, 0x912125ab72963a9f, 0x91caf0c9c18303d1, 0x92bf44c66c5f5095,
    0x92f9ac9c7e8c3c2e, 0x94a5019bc19028af, 0x9757ef311f1701c4, 0x9999d356186fc08d,
    0x9a8dd0ccd864b859, 0x9c376ccb6d93e00e, 0x9f43e2d183a34fe2, 0x9f645e63addef0ae,
    0xa030d64d3935febb, 0xa0c6460a214148a0, 0xa0eee50c55e5ff0e, 0xa141ee7f634615dd,
    0xa1e95d7d2f07a5be, 0xa2261ac7f035db55, 0xa3cb8a8c6fa3e572, 0xa3d9d995241a09f3,
    0xa403773cae1fe75e, 0xa47f68cdec0b3a43, 0xa4a1493d21f9b3d5, 0xa78ccf16d0428da6,
    0xa7b2ace952d65f4b, 0xa9ef95cac903a3b2, 0xaa03ef7ea0f084d9, 0xaf7176544cae0053,
    0xb1d64084c1b4adc2, 0xb2902a36525fb9f8, 0xb3ba90aab00b53e8, 0xb4a3f907b270ce2a,
    0xb65831ddc9e1c731, 0xb722595a987d5c9e, 0xb771fad19316f38d, 0xb7ccc82f16a12e4a,
    0xb9911ab588f17dd0, 0xbd69a584620e2ee2, 0xbe86f43aaeca058f, 0xc088070757d59245,
    0xc0da252a27676479, 0xc133f0bed892ab42, 0xc25026500a98014e, 0xc5806e42aa7728f4,
    0xc9f88582932331a3, 0xca21b7844a695992, 0xcc81f3cc5a432a2b, 0xccfc3429bb8d24d7,
    0xcec46f9bcb5fe88d, 0xd5b56edcdabd1cc8, 0xd6770d00e4dfa7a7, 0xd73eac463d2b6701,
    0xd8a2566fb924a414, 0xd90c07533812498b, 0xdd0a4bdec2ddc552, 0xdd3d2a7e7edb870e,
    0xddcb3d97a704a8fe, 0xde25c38586e27bf8, 0xdff03f9969056660, 0xe3cc510ffce9eba5,
    0xe4fecdf2012fe2fe, 0xe8cc7d5704d2b0da, 0xea13562476fce518, 0xea2dff9709d66d94,
    0xeae691520e796eb2, 0xeb39504ef55cf2ad, 0xef69db6cd06a0515, 0xefd6829a361db119,
    0xf08961991c6b772d, 0xfd2d721e1dce6b8e, 0xfd6f564a41f948b0, 0xfdac0a4b570b4382,
};

/* What its rules wrote, besides names with "hip" in them. */
static const char its_words[] =
    "include define undef if ifdef ifndef else endif defined pragma push_macro pop_macro return "
    "static static_cast const constexpr inline template typename class struct auto decltype "
    "assert string math h unsigned int long float double bool char void dim3 __host__ __device__ "
    "__attribute__ aligned "
    "__forceinline__ __builtin_memset sizeof GCC diagnostic ignored -Wnarrowing push pop";

static bool is_ours(Str word)
{
    return str_contains(word, "hip") || str_contains(word, "HIP");
}

static bool is_generated_line(Str line)
{
    Str directive = {0}, name = {0};

    str_split(&line, ' ', &directive);
    str_split(&line, ' ', &name);
    if (!str_is(directive, "#define"))
        return !directive.length || str_is_one_of(directive, "#ifdef #endif #undef") ||
               (str_is(directive, "#include") && !line.length);

    const NameRow *row = find_name_row(name);

    return row && (is_ours(line) || (row->replacement && str_is(line, row->replacement)));
}

/* Empty if that part holds a line of a person's. */
static Str without_trees_part(Arena *arena, Str text)
{
    const char *start = strstr(text.data, ALIAS_MARK) + strlen(ALIAS_MARK);
    const char *end = strstr(start - 1, "\n\n#else\n");

    if (!end)
        return str("");
    for (Str rest = {start, (size_t)(end + 1 - start)}, line; str_split(&rest, '\n', &line);)
        if (!is_generated_line(line))
            return str("");
    return str(format(arena, "%.*s%s", (int)(start - text.data), text.data, end + 1));
}

bool is_header_of_first_release(Arena *arena, Str text)
{
    if (strstr(text.data, ALIAS_MARK))
        text = without_trees_part(arena, text);
    text = with_config_value(arena, text, "CU2HIP_CUDA_LEVEL", 800);
    text = with_config_value(arena, text, "CU2HIP_NATIVE_WARP", 0);

    Hash hash = hash_bytes(text);

    for (size_t i = 0; i < COUNT_OF(headers); i++)
        if (headers[i] == hash)
            return true;
    return false;
}

/* Takes the next name, literal or comment off `rest`. */
static bool take_word(Str *rest, Str *word)
{
    for (const char *limit = rest->data + rest->length, *at = rest->data; at < limit;) {
        const char *start = at;
        TokenKind kind = lex_token(&at, limit);

        if (kind == TOKEN_IDENTIFIER || kind == TOKEN_STRING || kind == TOKEN_COMMENT) {
            size_t quotes = *start == '"'; /* As in push_macro("NAME"). */

            *word = (Str){start + quotes, (size_t)(at - start) - 2 * quotes};
            *rest = (Str){at, (size_t)(limit - at)};
            return true;
        }
    }
    return false;
}

bool includes_hip(Str text)
{
    return str_contains(text, "<hip") || str_contains(text, SUPPORT_FOLDER) ||
           str_contains(text, ALIAS_HEADER);
}

bool could_be_unedited(Arena *arena, Str old, Str input, Str translated)
{
    Map known = {0};
    Str word;

    while (take_word(&input, &word) || take_word(&translated, &word))
        map_put(arena, &known, word, &known);
    while (take_word(&old, &word))
        if (word.length && !map_get(&known, word) && !str_is_one_of(word, its_words) &&
            (word.data[0] == '/' || !is_ours(word)))
            return false;
    return true;
}
