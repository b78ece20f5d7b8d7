# Sourced by ./run: creates the environments in the user's cache and enters them.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/juxta

# Prints the prefix of the environment that a file describes, creating it when it is missing.
environment_for() {
    local file=$root/packaging/$1-environment.yml prefix manager
    prefix=$cache/$1-$(grep -v '^ *#' "$file" | sha256sum | cut -c1-12)
    if [ ! -e "$prefix/.complete" ]; then
        manager=$(command -v micromamba || command -v mamba || command -v conda) || {
            echo "Juxta needs micromamba, mamba or conda on PATH: see https://mamba.readthedocs.io for the installer." >&2
            return 1
        }
        echo "Installing the $1 environment in $prefix" >&2
        rm -rf "$prefix"
        mkdir -p "$cache"
        "$manager" env create --yes --quiet --prefix "$prefix" --file "$file" >&2 || return 1
        touch "$prefix/.complete"
    fi
    echo "$prefix"
}

# conda-forge has neither QCustomPlot nor the hnswlib headers. Private package lists let apt
# fetch them without root. Where that fails, CMake downloads the upstream releases.
unpack_debian_packages() (
    command -v apt-get >/dev/null || exit 1
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    cd "$scratch" && mkdir -p lists/partial cache || exit 1
    apt=(apt-get -qq -o "Dir::State::Lists=$scratch/lists" -o "Dir::Cache=$scratch/cache"
         -o "APT::Sandbox::User=$(id -un)")
    "${apt[@]}" update || exit 1
    "${apt[@]}" download libqcustomplot-dev libqcustomplot2.1-qt6 libhnswlib-dev || exit 1
    for package in ./*.deb; do dpkg -x "$package" unpacked || exit 1; done
    cp -a unpacked/usr/include/. "$1/include/" && cp -a unpacked/usr/lib/*/libQCustomPlotQt6.so* "$1/lib/"
)

enter_build_environment() {
    local prefix
    prefix=$(environment_for build)
    if [ ! -e "$prefix/include/qcustomplot.h" ] && [ ! -e "$root/build/_deps" ]; then
        unpack_debian_packages "$prefix" >&2 || echo "QCustomPlot and hnswlib will be built from source." >&2
    fi
    JUXTA_MPI_PREFIX=$(environment_for cluster)
    export JUXTA_PREFIX=$prefix JUXTA_MPI_PREFIX PATH=$prefix/bin:$PATH:$JUXTA_MPI_PREFIX/bin
    export CCACHE_DIR=${CCACHE_DIR:-$cache/ccache} CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1
    export CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
}

# Runs a command on a private virtual display with software OpenGL.
on_virtual_display() (
    prefix=$(environment_for display)
    scratch=$(mktemp -d)
    mkfifo "$scratch/number"
    PATH=$prefix/bin:$PATH "$prefix/bin/Xvfb" -displayfd 3 -screen 0 3200x2000x24 -nolisten tcp -noreset \
        3>"$scratch/number" >"$scratch/log" 2>&1 &
    server=$!
    trap 'kill "$server"; rm -rf "$scratch"' EXIT
    read -r number <"$scratch/number" || { cat "$scratch/log" >&2; exit 1; }
    unset WAYLAND_DISPLAY
    DISPLAY=:$number QT_QPA_PLATFORM=xcb LD_LIBRARY_PATH=$prefix/lib __GLX_VENDOR_LIBRARY_NAME=mesa \
        LIBGL_ALWAYS_SOFTWARE=1 "$@"
)
