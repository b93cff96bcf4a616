{{ strata.current_rows(ref('ods_recharges')) }}
