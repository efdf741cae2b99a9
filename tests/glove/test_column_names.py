import pytest

from surehand.glove.column_names import channel_named, names_time, unit_in


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Gyroscope X (deg/s)", ("gyroscope", "deg/s", None, None, "x")),
        ("x-axis (g)", ("accelerometer", "g", None, None, "x")),
        ("RawAccelZ", ("accelerometer", None, None, None, "z")),
        ("AcY", ("accelerometer", None, None, None, "y")),
        ("GyX", ("gyroscope", None, None, None, "x")),
        ("GyY", ("gyroscope", None, None, None, "y")),
        ("gy", ("gyroscope", None, None, None, "y")),
        ("ACCELX", ("accelerometer", None, None, None, "x")),
        ("angular_velocity.z", ("gyroscope", None, None, None, "z")),
        ("linear_acceleration.x", ("accelerometer", None, None, None, "x")),
        ("qw", ("orientation", "quaternion", None, None, None)),
        ("orientation.x", ("orientation", None, None, None, "x")),
        ("Pitch [°]", ("orientation", "deg", None, None, "y")),
        ("Pinky", ("bend", None, "little", None, None)),
        ("Index_MCP_deg", ("bend", "deg", "index", "mcp", None)),
        ("4DIPJ", ("bend", None, "ring", "dip", None)),
        ("thumb_abduction", ("bend", None, None, None, None)),
        ("thumb_pressure", ("other", None, "thumb", None, None)),
        ("sensor_12", ("bend", None, None, None, None)),
        ("Mag_Y", ("other", None, None, None, "y")),
    ],
)
def test_a_name_says_what_its_sensor_measures(name, expected):
    channel = channel_named(name)
    assert (channel.kind, channel.unit, channel.finger, channel.joint, channel.axis) == expected


@pytest.mark.parametrize(
    ("name", "unit"),
    [("ChipTimeUS", "us"), ("t [ms]", "ms"), ("millis", "ms"), ("Elapsed (s)", "s"), ("ts", None)],
)
def test_a_time_columns_name_gives_its_unit(name, unit):
    assert names_time(name)
    assert unit_in(name) == unit


@pytest.mark.parametrize("name", ["temp", "s1", "thumb", "acc (m/s)"])
def test_sensors_are_not_taken_for_time(name):
    assert not names_time(name)
