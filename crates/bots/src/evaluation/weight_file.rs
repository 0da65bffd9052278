//! The format of the files in `weights/`: each weight in turn, as a little-endian `i16`.

/// A weight is multiplied by this and rounded before it is stored.
const SCALE: f32 = 512.0;

pub(super) fn read<'a>(weights: impl Iterator<Item = &'a mut f32>, file: &[u8]) {
    for (weight, &stored) in weights.zip(file.as_chunks().0) {
        *weight = f32::from(i16::from_le_bytes(stored)) / SCALE;
    }
}

pub(super) fn write<'a>(weights: impl Iterator<Item = &'a mut f32>) -> Vec<u8> {
    weights.flat_map(|weight| ((*weight * SCALE).round() as i16).to_le_bytes()).collect()
}
