//! `--cluster`: joining the other ranks, and making sure that they have the same work.

use std::path::Path;
use std::sync::Arc;

use search::Cluster;
use zobrist::LtHash;

use crate::failure::{Failure, Outcome};
use crate::{console, text};

/// Joins the ranks that `mpirun` has started. Only the first of them speaks from now on.
pub(super) fn join() -> Outcome<Arc<dyn Cluster>> {
    let cluster: Outcome<Arc<dyn Cluster>> = cfg_select! {
        feature = "mpi" => match plyward_cluster::Mpi::join() {
            Ok(mpi) => Ok(mpi),
            Err(cause) => Err(Failure::bad_input(cause)),
        },
        _ => Err(Failure::bad_input(
            "--cluster needs MPI, which this program was built without; build it with plyward's feature `mpi`",
        )),
    };
    let cluster = cluster?;
    if cluster.rank() > 0 {
        console::silence();
    }
    Ok(cluster)
}

/// Fails on every rank unless they have the same arguments, read the same file of `positions`, and
/// agree on whether they are `ready`. Otherwise one might leave while the others wait for it.
pub(super) fn ensure_same_work(
    cluster: &dyn Cluster,
    positions: Option<&Path>,
    is_ready: bool,
) -> Outcome {
    if positions == Some(Path::new("-")) {
        return Err(Failure::bad_input(
            "standard input reaches only one rank of a cluster; give --positions a file that they all see",
        ));
    }
    // No argument has a zero byte, so the joined line keeps them apart, and in order.
    let arguments = Vec::from_iter(std::env::args_os().skip(1)).join("\0".as_ref());
    let file = positions.and_then(|path| text::read(path).ok());
    let own = [
        LtHash::from_iter([arguments.as_encoded_bytes()]).digest(),
        LtHash::from_iter(file).digest(),
        [is_ready.into(); 32],
    ];

    let gathered = cluster.gather(own.as_flattened());
    let all = Vec::from_iter(gathered.as_chunks::<32>().0.chunks(own.len()));
    let differences = [
        "was given other arguments than rank 0",
        "does not read the same file of positions as rank 0",
        "and rank 0 do not both have the memory that --table asks for",
    ];
    for (rank, work) in all.iter().enumerate() {
        if let Some(part) = (0..own.len()).find(|&part| work[part] != all[0][part]) {
            return Err(Failure::bad_input(format!("rank {rank} {}", differences[part])));
        }
    }
    Ok(())
}
