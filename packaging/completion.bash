# Completion for cu2hip and cu2hip-nvcc, in bash, or in zsh after `bashcompinit`.
# shellcheck shell=bash

# The options come from --help, so that they are always those of the installed program.
_cu2hip_options() {
    CU2HIP_TARGET=amd "$@" --help | grep -oE -- '(^|[ (|,])--?[A-Za-z][A-Za-z0-9_-]*=?' | tr -d ' (|,'
}

# For `cu2hip run` and `cu2hip build`.
_cu2hip_run_words() {
    local program=$1 word=$2 previous=$3

    case $previous:$word in
    --arch:*) "$program" run --help | grep -oE 'gfx[0-9a-f]+' ;;
    *:-*) _cu2hip_options "$program" "${COMP_WORDS[1]}" ;;
    run:?* | build:?*) compgen -c -- "$word" && compgen -f -- "$word" ;;
    esac
}

_cu2hip_words() {
    local program=$1 word=$2 previous=$3

    if [[ ${COMP_WORDS[1]} =~ ^(run|build)$ && $COMP_CWORD -gt 1 ]]; then
        _cu2hip_run_words "$@"
        return
    fi
    case $previous:$word in
    --target:* | --cu2hip-target:*) printf '%s\n' amd nvidia auto ;;
    --warp:*) printf '%s\n' 32 native ;;
    --arms:*) printf '%s\n' auto cuda hip keep ;;
    explain:*) "$program" explain 2>/dev/null | grep -oE '^ *[a-z][a-z0-9-]+' ;;
    *:-*) _cu2hip_options "$program" ;;
    cu2hip:* | */cu2hip:*) printf '%s\n' build explain info run && compgen -f -- "$word" ;;
    esac
}

_cu2hip() {
    local word=$2 previous=$3 choice

    # Bash takes "--warp=na" for three words.
    if [[ $word == = ]]; then
        word=
    elif [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    fi
    COMPREPLY=()
    while IFS= read -r choice; do
        [[ $choice == "$word"* ]] && COMPREPLY+=("$choice")
    done < <(_cu2hip_words "$1" "$word" "$previous" | sort -u)
    if [[ ${COMPREPLY[0]-} == *= ]]; then
        compopt -o nospace 2>/dev/null
    fi
    return 0
}

complete -o default -o filenames -F _cu2hip cu2hip cu2hip-nvcc
