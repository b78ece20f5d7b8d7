# Sourced: reads what a conda environment records of its packages.

# record_field RECORD KEY
record_field() {
    sed -n -E "s/^ {1,4}\"$2\": \"(.*)\",?$/\1/p" "$1"
}

# record_of PREFIX PACKAGE
record_of() {
    grep -l -m 1 -E "^ {1,4}\"name\": \"$2\"" "$1/conda-meta/$2"-*.json
}

# packages_owning PREFIX, given files relative to PREFIX on standard input.
packages_owning() {
    local record
    sed 's/.*/"&"/' | grep -l -F -f - "$1"/conda-meta/*.json | while read -r record; do
        record_field "$record" name
    done
}
