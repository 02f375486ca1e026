# Turns Nsight Compute's CSV, a line for each metric, into a table with a row for each launch.
BEGIN { FS = "\",\""; columns = split(metrics, metric, ",") }

/^"[0-9]/ {
    launch = substr($1, 2) + 0
    kernel[launch] = $5
    value = $NF
    gsub(/[",]/, "", value)
    count[launch, $(NF - 2)] = value
}

END {
    split(counters, counter, " ")
    printf "launch"
    for (column = 1; column <= columns; column++) printf "\t%s", counter[column]
    printf "\n"
    for (launch = 0; launch in kernel; launch++) {
        if ((getline name < names) <= 0) name = kernel[launch]
        printf "%s", name
        for (column = 1; column <= columns; column++) printf "\t%s", count[launch, metric[column]]
        printf "\n"
    }
}
