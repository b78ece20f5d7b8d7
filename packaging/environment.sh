# Sourced by ./run: creates the environments in the user's cache and enters them.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/juxta

conda_manager() {
    command -v micromamba || command -v mamba || command -v conda || {
        echo "Juxta needs micromamba, mamba or conda on PATH: see https://mamba.readthedocs.io for the installer." >&2
        return 1
    }
}

environment_description() {
    if [ "$1" = cuda ]; then
        environment_description build | grep -v -- '- libtorch='
        grep '^ *- ' "$root/packaging/cuda-environment.yml"
    else
        grep -v '^ *#' "$root/packaging/$1-environment.yml"
    fi
}

# Prints the prefix of the environment that a file describes, creating it when it is missing.
environment_for() {
    local prefix manager
    prefix=$cache/$1-$(environment_description "$1" | sha256sum | cut -c1-12)
    if [ ! -e "$prefix/.complete" ]; then
        manager=$(conda_manager) || return 1
        echo "Installing the $1 environment in $prefix" >&2
        rm -rf "$prefix"
        mkdir -p "$cache"
        environment_description "$1" >"$prefix.yml"
        # The override lets a machine without a GPU, such as a cluster's login node, build for one.
        CONDA_OVERRIDE_CUDA=12.9 "$manager" env create --yes --quiet --prefix "$prefix" --file "$prefix.yml" >&2 || return 1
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
    # Replaced, not overwritten, since a running Juxta may have the library loaded.
    cp -a --remove-destination unpacked/usr/lib/*/libQCustomPlotQt6.so* "$1/lib/" &&
        cp -a unpacked/usr/include/. "$1/include/" &&
        install -D -m 644 -t "$1/share/debian-licences/hnswlib" unpacked/usr/share/doc/libhnswlib-dev/copyright &&
        install -D -m 644 -t "$1/share/debian-licences/qcustomplot" unpacked/usr/share/doc/libqcustomplot-dev/copyright
)

# Prints cpu or cuda: the build of LibTorch that suits this computer, or that JUXTA_TORCH names.
torch_variant() {
    local driver
    case ${JUXTA_TORCH:-} in
    cpu | cuda) echo "$JUXTA_TORCH"; return ;;
    ?*) echo "JUXTA_TORCH must be cpu or cuda, not \"$JUXTA_TORCH\"." >&2; return 2 ;;
    esac
    if ! driver=$(nvidia-smi --query-gpu=driver_version --format=csv,noheader 2>/dev/null) || [[ $driver != [0-9]* ]]; then
        echo cpu
    elif ((${driver%%.*} < 525)); then
        echo "Juxta will use the CPU: for the GPU it needs an NVIDIA driver of version 525 or later, not ${driver%%.*}." >&2
        echo cpu
    else
        echo cuda
    fi
}

enter_build_environment() {
    local prefix
    JUXTA_TORCH=$(torch_variant)
    if [ "$JUXTA_TORCH" = cuda ]; then
        preset=cuda prefix=$(environment_for cuda)
    else
        preset=default prefix=$(environment_for build)
    fi
    if [ ! -e "$prefix/share/debian-licences/qcustomplot" ] && [ ! -e "$root/build/_deps" ]; then
        unpack_debian_packages "$prefix" >&2 || echo "QCustomPlot and hnswlib will be built from source." >&2
    fi
    JUXTA_MPI_PREFIX=$(environment_for cluster)
    export JUXTA_TORCH JUXTA_PREFIX=$prefix JUXTA_MPI_PREFIX PATH=$prefix/bin:$PATH:$JUXTA_MPI_PREFIX/bin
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
