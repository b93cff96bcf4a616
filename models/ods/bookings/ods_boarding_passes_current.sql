{{ strata.current_rows(ref('ods_boarding_passes')) }}
